package records

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// CellOf gives a JSON value as a cell. A number keeps its digits: 1.50 is not 1.5.
func CellOf(value gjson.Result) (string, Kind) {
	switch value.Type {
	case gjson.String:
		return value.Str, Text
	case gjson.Null:
		return "", Null
	}
	return value.Raw, JSON
}

// ValueOf undoes CellOf.
func ValueOf(cell string, kind Kind) string {
	if kind == JSON {
		return cell
	}
	return string(appendValue(make([]byte, 0, 128), cell, kind))
}

func appendValue(json []byte, cell string, kind Kind) []byte {
	switch kind {
	case Text:
		return AppendQuote(json, cell)
	case JSON:
		return append(json, cell...)
	}
	return append(json, "null"...)
}

// Quote writes text as a JSON string, in which <, > and & stay readable.
func Quote(text string) string { return ValueOf(text, Text) }

// AppendQuote is Quote for a buffer. Unlike encoding/json it escapes U+0085, at which Python splits lines.
func AppendQuote(json []byte, text string) []byte {
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, string(utf8.RuneError))
	}
	json = append(json, '"')
	done := 0
	for i := 0; i < len(text); i++ {
		// The last two are the first bytes of the line breaks beyond ASCII.
		if c := text[i]; c >= ' ' && c != '"' && c != '\\' && c != 0xC2 && c != 0xE2 {
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if short := strings.IndexRune("\"\\\n\t", r); short >= 0 {
			json, done = append(append(json, text[done:i]...), '\\', `"\nt`[short]), i+size
		} else if r < ' ' || r == '\u0085' || r == '\u2028' || r == '\u2029' {
			json, done = fmt.Appendf(append(json, text[done:i]...), `\u%04x`, r), i+size
		}
	}
	return append(append(json, text[done:]...), '"')
}

// CheckJSON refuses text that nests deeper than MaxDepth, or that escapes half a character, which would be read as U+FFFD.
func CheckJSON(text string) error {
	depth, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			if r := escaped(text[i:]); utf16.IsSurrogate(r) {
				if utf16.DecodeRune(r, escaped(text[i+6:])) == unicode.ReplacementChar {
					return fmt.Errorf("%s is half of a character: mend the text that was cut there", text[i:i+6])
				}
				i += 6
			}
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '[' || c == '{':
			if depth++; depth > MaxDepth {
				return errTooDeep
			}
		case c == ']' || c == '}':
			depth--
		}
	}
	return nil
}

var errTooDeep = fmt.Errorf("nested deeper than the limit of %d levels: flatten it", MaxDepth)

// escaped gives the code of the \uXXXX that text starts with, or 0.
func escaped(text string) rune {
	if len(text) < 6 || !strings.HasPrefix(text, `\u`) {
		return 0
	}
	code, _ := strconv.ParseUint(text[2:6], 16, 16)
	return rune(code)
}
