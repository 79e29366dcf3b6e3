package check

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Unrelated is a translation that shares none of the names, numbers and cognates that it should.
const Unrelated = "unrelated"

const (
	// An anchor's weight is how surprising its loss is. Many names are translated, and few
	// long words have a cognate.
	numberWeight, nameWeight, wordWeight = 2, 1.5, 0.25
	// mostOfWords keeps long words from telling by themselves.
	mostOfWords = 2
	// leastWeight is what must be lost, with nothing found, to tell.
	leastWeight = 5
)

func unrelated(p *pair) string {
	var weight, ofWords float64
	var anchors []string
	for i, w := range p.source.words {
		if p.translation.has[w.lower] && (w.number() || w.capitals > 0 && w.letters() > 3) {
			return ""
		}
		switch {
		case w.number():
			weight += numberWeight
		case !p.sharedScript || w.letters() < 4:
		case w.capitals > 0 && !p.from.CapitalNouns && !p.source.opens(i) && !p.from.Common.Has(w.lower):
			weight += nameWeight
			anchors = append(anchors, w.lower)
		default:
			ofWords += wordWeight
			anchors = append(anchors, w.lower)
		}
	}
	// A short text may be one name with its own translation: United States of America.
	if weight+min(ofWords, mostOfWords) < leastWeight || len(p.source.words) < 8 || 2*p.source.capitalized() > len(p.source.words) {
		return ""
	}
	starts := map[string]bool{}
	for _, w := range p.translation.words {
		if w.number() && !p.sharedScript {
			return ""
		}
		starts[sound(w.lower)] = true
	}
	for _, anchor := range anchors {
		if starts[sound(anchor)] {
			return ""
		}
	}
	return "the translation shares no name, number or cognate with the source"
}

var alike = strings.NewReplacer("ph", "f", "th", "t", "sch", "sc", "k", "c", "z", "c", "q", "c", "y", "i", "w", "v")

// sound is how a word starts, in a spelling that its cognates share.
func sound(word string) string {
	word = word[strings.IndexByte(word[:min(len(word), 3)], '\'')+1:]
	var start []rune
	for _, r := range alike.Replace(norm.NFD.String(word)) {
		if !unicode.IsMark(r) && len(start) < 4 && (start == nil || r != start[len(start)-1]) {
			start = append(start, r)
		}
	}
	return string(start)
}
