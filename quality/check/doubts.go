package check

import "fmt"

// The doubts.
const (
	// Short is a translation that is shorter than most, but not surely cut.
	Short = "short"
	// Undone is a word such as "unknown" that has no negative word for it on the other side.
	Undone = "undone"
)

// Doubts gives signs that are too weak to reject a translation, but good for ranking it.
func (c *Checker) Doubts(sample Sample) (doubts []Fault) {
	if empty(sample) != "" {
		return nil
	}
	p, least := c.pair(sample), 0.74
	if !p.sharedScript {
		least = 0.67
	}
	if p.ratio*p.tolerance() < least {
		doubts = append(doubts, Fault{Short, fmt.Sprintf("the translation has %.0f%% of the usual length", 100*p.ratio)})
	}
	if p.from.Negatives.Empty() || p.to.Negatives.Empty() {
		return doubts
	}
	if word := p.source.find(&p.from.Undoing); word != "" && !p.translation.has[word] && !p.translation.mayNegate(p.to) {
		doubts = append(doubts, Fault{Undone, fmt.Sprintf("nothing in the translation is negative, as %q is", excerpt(word))})
	}
	if word := p.translation.find(&p.to.Undoing); word != "" && !p.source.has[word] && !p.source.mayNegate(p.from) {
		doubts = append(doubts, Fault{Undone, fmt.Sprintf("nothing in the source is negative, as %q is", excerpt(word))})
	}
	return doubts
}
