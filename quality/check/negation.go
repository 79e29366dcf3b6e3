package check

import (
	"fmt"
	"strings"
)

// Negation is a negation that is lost or added.
const Negation = "negation"

// In a longer text, people too often say a thing by denying its opposite.
const longestForAddedNegation = 14

func negation(p *pair) string {
	if p.from.Negations.Empty() || p.to.Negations.Empty() {
		return ""
	}
	if not := p.source.negation(p.from); not != "" && !p.translation.mayNegate(p.to) && !p.translation.has[not] {
		return fmt.Sprintf("the negation %q is lost", excerpt(not))
	}
	if not := p.translation.negation(p.to); not != "" && len(p.source.words) <= longestForAddedNegation && !p.source.mayNegate(p.from) && !p.source.has[not] {
		return fmt.Sprintf("the negation %q is added", excerpt(not))
	}
	return ""
}

// negation passes over words in titles, and "No. 1".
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
		numero := next.number() && (w.capitals > 0 || strings.HasPrefix(t.raw[w.end:], "."))
		if !title && !numero && len(t.words) > 1 {
			return w.lower
		}
	}
	return ""
}

func (t text) mayNegate(s side) bool { return t.find(&s.Negations, &s.Negatives) != "" }
