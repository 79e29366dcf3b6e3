package source

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"xinfotabs/langs/usage"
)

// pattern compiles on first use, so that start-up pays nothing.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// rewrite replaces each match by what change gives for its groups and the text on either side.
func rewrite(text string, re *regexp.Regexp, change func(before string, groups []string, after string) string) string {
	var out strings.Builder
	done := 0
	for _, at := range re.FindAllStringSubmatchIndex(text, -1) {
		groups := make([]string, len(at)/2)
		for i := range groups {
			if at[2*i] >= 0 {
				groups[i] = text[at[2*i]:at[2*i+1]]
			}
		}
		out.WriteString(text[done:at[0]])
		out.WriteString(change(text[:at[0]], groups, text[at[1]:]))
		done = at[1]
	}
	return out.String() + text[done:]
}

// A word is a run of letters and digits, or one character of a script whose words run on.
type word struct {
	start, end int
	folded     string
	capital    bool
}

func words(text string) []word {
	var found []word
	start := -1
	finish := func(end int) {
		if start >= 0 {
			found = append(found, word{start, end, fold(text[start:end]), unicode.IsUpper(first(text[start:]))})
		}
		start = -1
	}
	alone := false
	for i, r := range text {
		if alone && !unicode.IsMark(r) || runsOn(r) || !inWord(r) {
			finish(i)
		}
		if start < 0 && inWord(r) {
			start, alone = i, runsOn(r)
		}
	}
	finish(len(text))
	return found
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r >= 0x300 && unicode.IsMark(r)
}

func runsOn(r rune) bool {
	return r >= 0xE00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// fold drops case and accents.
func fold(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	if r, size := utf8.DecodeRuneInString(text); size == len(text) && r >= '\u4e00' && r <= '\u9fff' {
		return text // A common Han character, as most words of a Chinese text are, has neither.
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if 0x300 <= r && r <= 0x36F {
			return -1
		}
		if plain, ok := stroked[r]; ok {
			return plain
		}
		return r
	}, norm.NFD.String(strings.ToLower(text))))
}

// stroked letters have no decomposition.
var stroked = map[rune]rune{'ø': 'o', 'ł': 'l', 'đ': 'd', 'ı': 'i', 'ħ': 'h'}

// longestPhrase bounds the phrases of a usage.Set, in words.
const longestPhrase = 5

// phraseAt tells whether a phrase of the set starts at the first of the words.
func phraseAt(text string, from []word, set usage.Set) bool {
	phrase := make([]byte, 0, near)
	for i, w := range from[:min(len(from), longestPhrase)] {
		if i > 0 && from[i-1].end < w.start {
			phrase = append(phrase, ' ')
		}
		for _, r := range text[w.start:w.end] {
			phrase = utf8.AppendRune(phrase, unicode.ToLower(r))
		}
		if set[string(phrase)] {
			return true
		}
	}
	return false
}

func hasPhrase(text string, set usage.Set) bool {
	all := words(text)
	for i := range all {
		if phraseAt(text, all[i:], set) {
			return true
		}
	}
	return false
}

// near bounds how far a rule looks from its match, in bytes, which keeps the work linear.
const near = 64

func head(text string) string { return text[:min(len(text), near)] }
func tail(text string) string { return text[max(0, len(text)-near):] }

// lastWord is the letters and digits that end a text, and firstWord those that start it.
func lastWord(text string) string {
	text = tail(text)
	return text[len(strings.TrimRightFunc(text, inWord)):]
}

func firstWord(text string) string {
	text = head(text)
	return text[:len(text)-len(strings.TrimLeftFunc(text, inWord))]
}

func first(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func last(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

func isNumber(text string) bool { return text != "" && strings.TrimFunc(text, unicode.IsDigit) == "" }

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }
