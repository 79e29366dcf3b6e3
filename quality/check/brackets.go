package check

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Brackets is a bracket that is lost, or left without its mate.
const Brackets = "brackets"

const opening, closing = "([{（［｛【〔", ")]}）］｝】〕"

func brackets(p *pair) string {
	want, wasBalanced := bracketPairs(p.source.raw, p.from.script)
	got, balanced := bracketPairs(p.translation.raw, nil)
	switch {
	case wasBalanced && !balanced:
		return "a bracket has no mate"
	// In a long sentence, people may set an aside off with commas instead.
	case got < want && (len(p.source.words) <= 12 || p.ratio < 0.85):
		return fmt.Sprintf("%d of %d brackets came back", got, want)
	}
	return ""
}

// bracketPairs lets any bracket close any other, as Chinese mixes their widths. It does not count
// a pair that opens in Latin letters amid another script, as it gives a name's original spelling.
func bracketPairs(raw string, own script) (pairs int, balanced bool) {
	depth, stray := 0, false
	for at, r := range raw {
		switch {
		case alphanumeric(r):
		case strings.ContainsRune(opening, r):
			depth++
			if next, _ := utf8.DecodeRuneInString(raw[at+utf8.RuneLen(r):]); !own.lacks(next) || !latin(next) {
				pairs++
			}
		case !strings.ContainsRune(closing, r):
		case depth == 0:
			stray = true
		default:
			depth--
		}
	}
	return pairs, depth == 0 && !stray
}
