package check

import (
	"fmt"
	"strings"
)

// Brackets is a bracket that is lost, or left without its mate.
const Brackets = "brackets"

const opening, closing = "([{（［｛【〔", ")]}）］｝】〕"

func brackets(p *pair) string {
	want, wasBalanced := bracketPairs(p.source.raw)
	got, balanced := bracketPairs(p.translation.raw)
	switch {
	case wasBalanced && !balanced:
		return "a bracket has no mate"
	// In a long sentence, people may set an aside off with commas instead.
	case got < want && (len(p.source.words) <= 12 || p.ratio < 0.85):
		return fmt.Sprintf("%d of %d brackets came back", got, want)
	}
	return ""
}

// bracketPairs lets any bracket close any other, as Chinese mixes their widths.
func bracketPairs(raw string) (pairs int, balanced bool) {
	depth, stray := 0, false
	for _, r := range raw {
		switch {
		case alphanumeric(r):
		case strings.ContainsRune(opening, r):
			depth++
		case !strings.ContainsRune(closing, r):
		case depth == 0:
			stray = true
		default:
			depth--
			pairs++
		}
	}
	return pairs, depth == 0 && !stray
}
