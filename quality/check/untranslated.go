package check

import (
	"fmt"
	"slices"
	"strings"
)

// Untranslated is the source, or a run of its ordinary words, handed back.
const Untranslated = "untranslated"

func untranslated(p *pair) string {
	if p.from.Base() == p.to.Base() {
		return ""
	}
	source, translation := p.source.words, p.translation.words
	if slices.EqualFunc(source, translation, func(a, b word) bool { return a.lower == b.lower }) {
		if p.needsTranslation() {
			return "the source came back as it was"
		}
		return ""
	}
	follows := make(map[[2]string]int, len(source))
	for i := 1; i < len(source); i++ {
		follows[[2]string{source[i-1].lower, source[i].lower}] = i
	}
	// run holds the source's words, as German gives capitals to those that it leaves.
	var run []word
	for i := 1; i <= len(translation); i++ {
		if i < len(translation) {
			if at, ok := follows[[2]string{translation[i-1].lower, translation[i].lower}]; ok {
				if run == nil {
					run = append(run, source[at-1])
				}
				run = append(run, source[at])
				continue
			}
		}
		if p.leftOver(run) {
			// People quote a slogan or a title in its own language.
			if first := i - len(run); !strings.ContainsAny(p.translation.before(first), quotes) || len(run) > 8 {
				return fmt.Sprintf("%q is not translated", excerpt(p.translation.raw[translation[first].start:translation[i-1].end]))
			}
		}
		run = nil
	}
	return ""
}

// leftOver tells whether a run of the source's words is too much to be a name or a loan.
func (p *pair) leftOver(run []word) bool {
	ordinary, common := p.ordinary(run)
	evidence := len(ordinary) + common
	if !p.sharedScript {
		return evidence >= 3
	}
	return evidence >= 5 || common > 0 && (evidence >= 4 || evidence == 3 && len(run) >= 5)
}

// needsTranslation tells whether the source is more than names, loanwords or a foreign motto.
func (p *pair) needsTranslation() bool {
	source := slices.Clone(p.source.words)
	for i, w := range p.translation.words {
		source[i].opaque = source[i].opaque || w.opaque
	}
	// A cell's only capital marks no name, unless the word is short enough to be a title: Water.
	if len(source) > 0 && source[0].letters() > 5 && p.from.Common.Has(source[0].lower) && p.source.capitalized() == 1 {
		source[0].capitals = 0
	}
	ordinary, common := p.ordinary(source)
	switch {
	case common > 0:
		return true
	case !p.sharedScript:
		return slices.ContainsFunc(ordinary, func(w string) bool { return size(w) >= 4 })
	}
	return len(ordinary) >= 3 && p.identifier.isSource(ordinary)
}

// ordinary picks the source's words that a translation would change, and counts those that
// surely belong to its language.
func (p *pair) ordinary(source []word) (ordinary []string, common int) {
	for _, w := range source {
		if !w.plain() || size(w.lower) < 2 || !p.from.script.has(w.first) ||
			p.from.Minor.Has(w.lower) || p.from.Borrowed.Has(w.lower) || p.to.Homographs.Has(w.lower) {
			continue
		}
		ordinary = append(ordinary, w.lower)
		if p.from.Common.Has(w.lower) && !p.to.Common.Has(w.lower) {
			common++
		}
	}
	return ordinary, common
}
