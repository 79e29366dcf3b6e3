package check

import (
	"fmt"
	"strings"
)

// Negation is a negation that is lost or added.
const Negation = "negation"

// In texts of more words than these, people too often swap a thing for the denial of its opposite.
const longestForAddedNegation, longestForLostNegation = 14, 20

func negation(p *pair) string {
	if p.from.Negations.Empty() || p.to.Negations.Empty() {
		return ""
	}
	if not := p.source.negation(p.from); not != "" && len(p.source.words) <= longestForLostNegation && !p.translation.mayNegate(p.to) && !p.translation.has[not] {
		return fmt.Sprintf("the negation %q is lost", excerpt(not))
	}
	if not := p.translation.negation(p.to); not != "" && len(p.source.words) <= longestForAddedNegation && !p.source.mayNegate(p.from) && !p.source.has[not] {
		return fmt.Sprintf("the negation %q is added", excerpt(not))
	}
	return ""
}

// negation passes over words in titles, "No. 1" and "not-for-profit".
func (t text) negation(s side) string {
	for i, w := range t.words {
		if w.opaque || !s.Negations.Has(w.lower) {
			continue
		}
		var next word
		if i+1 < len(t.words) {
			next = t.words[i+1]
		}
		title := w.capitals == 1 && (!t.opens(i) || next.capitals > 0)
		numero := next.number() && w.capitals > 0 || strings.HasPrefix(t.raw[w.end:], ".") && next.lower != "" && next.capitals == 0
		compound := latin(w.first) && strings.HasPrefix(t.raw[w.end:], "-")
		if !title && !numero && !compound && len(t.words) > 1 {
			return w.lower
		}
	}
	return ""
}

// mayNegate takes no name for a negative, but lets a title's negation account for another.
func (t text) mayNegate(s side) bool {
	for i, w := range t.words {
		name := w.capitals > 0 && !s.CapitalNouns && !t.opens(i)
		if !w.opaque && (s.Negations.Has(w.lower) || !name && s.Negatives.Has(w.lower)) {
			return true
		}
	}
	return false
}
