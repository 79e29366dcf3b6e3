package risk

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"xinfotabs/quality/check"
)

// A Reason is a sentence for a person to read.
type Reason struct {
	Text string
	// Side is "source" or "translation" if the reason points to a part of that text, which
	// Start and End then give in code points.
	Side       string
	Start, End int
}

// quoted finds the words that a check's reason cites.
var quoted = regexp.MustCompile(`“([^”]+)”|"([^"]+)"`)

func (e Evidence) explain(fault check.Fault) Reason {
	text, cited := fault.Name+": "+fault.Reason, ""
	// Of "a" and "b" in "a became b", the last is the one to mend.
	for _, match := range quoted.FindAllStringSubmatch(fault.Reason, -1) {
		cited = strings.TrimSuffix(match[1]+match[2], "…")
	}
	return e.pointAt(text, cited)
}

// pointAt looks in the translation, and then in the source, for a whole word if there is one.
func (e Evidence) pointAt(text, part string) Reason {
	if part == "" {
		return Reason{Text: text}
	}
	part = lower(part)
	for _, wholeWord := range []bool{true, false} {
		for _, side := range [][2]string{{"translation", lower(e.Translation)}, {"source", lower(e.Source)}} {
			if at := index(side[1], part, wholeWord); at >= 0 {
				start := utf8.RuneCountInString(side[1][:at])
				return Reason{text, side[0], start, start + utf8.RuneCountInString(part)}
			}
		}
	}
	return Reason{Text: text}
}

// lower keeps the count of code points.
func lower(text string) string { return strings.Map(unicode.ToLower, text) }

func index(text, part string, wholeWord bool) int {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for from := 0; ; {
		at := strings.Index(text[from:], part)
		if at < 0 {
			return -1
		}
		if at += from; !wholeWord || !inWord(utf8.DecodeLastRuneInString(text[:at])) && !inWord(utf8.DecodeRuneInString(text[at+len(part):])) {
			return at
		}
		from = at + len(part)
	}
}
