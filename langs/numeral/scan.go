package numeral

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind uint8

const (
	none kind = iota
	figure
	word
	sign
)

// A token is a figure with its inner marks, a word or listed phrase, or any other character.
type token struct {
	*sense
	kind       kind
	text       string
	start, end int
	glued      bool // no space comes before it
}

const dashes = "-–—‑−‒~～"

func (t token) isDash() bool { return t.kind == sign && strings.Contains(dashes, t.text) }

func (t token) capital() bool { return unicode.IsUpper(firstRune(t.text)) }

// A passage is a text in tokens.
type passage struct {
	*locale
	text   string
	tokens []token
}

var noSense = &sense{}

// at gives an empty token beyond either end.
func (p *passage) at(i int) token {
	if i < 0 || i >= len(p.tokens) {
		return token{sense: noSense}
	}
	return p.tokens[i]
}

// span is the text of tokens first to end, less the last.
func (p *passage) span(first, end int) string { return p.text[p.at(first).start:p.at(end-1).end] }

func (l *locale) scan(text string) *passage {
	p := &passage{l, text, make([]token, 0, len(text)/4+1)}
	glued := false
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		t := token{sense: noSense, kind: sign, start: i, glued: glued}
		switch {
		case unicode.IsSpace(r) || r >= utf8.RuneSelf && !isCommonHan(r) && unicode.Is(unicode.Cf, r):
			i, glued = i+size, glued && !unicode.IsSpace(r)
			continue
		case unicode.IsDigit(r):
			t.kind, size = figure, l.figureLength(text[i:])
		default:
			if s, length := l.lookUp(text[i:]); s != nil {
				t.sense, size = squared(s, length, text[i+length:])
			} else if inWord(r) {
				size = wordLength(text[i:])
			}
			if isCommonHan(r) || unicode.IsLetter(r) || unicode.IsMark(r) {
				t.kind = word
			}
		}
		t.end, t.text = i+size, text[i:i+size]
		p.tokens = append(p.tokens, t)
		i, glued = t.end, true
	}
	return p
}

// squared takes in the power after a unit of length, in any language's word for it: км², myl2.
func squared(s *sense, length int, rest string) (*sense, int) {
	power, size := utf8.DecodeRuneInString(rest)
	if power != '²' && (power != '2' || digitsLength(rest) > 1) || !slices.Contains([]string{"meter", "kilometer", "mile"}, s.unit) || s.is(isScale) {
		return s, length
	}
	return &sense{unit: "square-" + s.unit}, length + size
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

// inWord is false for Han characters, each of which may begin a word.
func inWord(r rune) bool {
	return !isCommonHan(r) && (unicode.IsLetter(r) || unicode.IsMark(r)) && (r < '⺀' || !unicode.Is(unicode.Han, r))
}

// isCommonHan spares most of a Chinese text the search of Unicode's tables.
func isCommonHan(r rune) bool { return r >= '\u4e00' && r <= '\u9fff' }

func wordLength(text string) int { return len(text) - len(strings.TrimLeftFunc(text, inWord)) }

func digitsLength(text string) int {
	return len(text) - len(strings.TrimLeftFunc(text, unicode.IsDigit))
}

// figureLength takes in the marks between digits, and spaces that may group thousands.
func (l *locale) figureLength(text string) int {
	end := digitsLength(text)
	groups := utf8.RuneCountInString(text[:end]) <= 3 && text[0] != '0'
	for {
		mark, size := utf8.DecodeRuneInString(text[end:])
		// Models that write without spaces put one after each comma: 40, 000.
		spaced := groups && l.has("unspaced") && strings.HasPrefix(text[end:], ", ")
		if spaced {
			size++
		}
		run := digitsLength(text[end+size:])
		switch {
		case spaced:
			if run != 3 || strings.HasPrefix(text[end+size+run:], ",") && digitsLength(text[end+size+run+1:]) > 0 {
				return end
			}
		case run > 0 && strings.ContainsRune(".,٫٬", mark):
			groups = false
		case groups && strings.ContainsRune(" \u00a0\u202f\u2009'’", mark) && utf8.RuneCountInString(text[end+size:][:run]) == 3:
		default:
			return end
		}
		end += size + run
	}
}
