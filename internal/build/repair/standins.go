package repair

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"xinfotabs/linearize"
)

var errStandIn = errors.New("a stand-in for a name or figure was lost or repeated")

// standIns gives the rendering that each stand-in is to be replaced with.
type standIns map[string]string

var standInPattern = regexp.MustCompile(`X?\d+`)

// hide replaces some terms with stand-ins that models copy: X1 for a name, and a plain number for
// an amount, so that the grammar around it stays that of a number.
func hide(u Unit, chosen func(Term) bool) (Unit, standIns) {
	if !slices.ContainsFunc(u.Terms, chosen) {
		return u, nil
	}
	hidden, taken := standIns{}, map[string]bool{}
	for _, token := range standInPattern.FindAllString(u.Text, -1) {
		taken[token] = true
	}
	next := map[string]int{"X": 0, "": 36}
	return u.rewrite(unchanged, func(term Term, text string) string {
		if !chosen(term) {
			return text
		}
		letter := "X"
		if term.Kind != Opaque && !linearize.Translatable(text) {
			letter = ""
		}
		for {
			next[letter]++
			if standIn := letter + strconv.Itoa(next[letter]); !taken[standIn] {
				hidden[standIn] = term.Rendering
				// A figure beside it would read as part of the stand-in.
				return apart(u.Text[:term.Start], standIn, u.Text[term.End:])
			}
		}
	}), hidden
}

func apart(before, standIn, after string) string {
	if strings.TrimRightFunc(before, isWordPart) != before {
		standIn = " " + standIn
	}
	if strings.TrimLeftFunc(after, unicode.IsDigit) != after {
		standIn += " "
	}
	return standIn
}

func isWordPart(r rune) bool {
	return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// restore puts the renderings back. Each stand-in must be there once.
func (s standIns) restore(text string) (string, error) {
	if len(s) == 0 {
		return text, nil
	}
	seen, count := map[string]bool{}, 0
	restored := standInPattern.ReplaceAllStringFunc(text, func(token string) string {
		rendering, ok := s[token]
		if !ok {
			return token
		}
		seen[token], count = true, count+1
		return rendering
	})
	if len(seen) != len(s) || count != len(s) {
		return restored, errStandIn
	}
	return restored, nil
}

// within gives those that a part of the text has.
func (s standIns) within(text string) standIns {
	own := standIns{}
	for _, token := range standInPattern.FindAllString(text, -1) {
		if rendering, ok := s[token]; ok {
			own[token] = rendering
		}
	}
	return own
}

// leaveWords tells whether a text has anything to translate besides the stand-ins.
func (s standIns) leaveWords(text string) bool {
	return linearize.Translatable(standInPattern.ReplaceAllStringFunc(text, func(token string) string {
		if _, ok := s[token]; ok {
			return ""
		}
		return token
	}))
}
