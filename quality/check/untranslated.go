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
		if ordinary, common := p.ordinary(run); len(ordinary) >= 3 && common > 0 || len(ordinary) >= 5 || common >= 2 {
			// People quote a slogan or a title in its own language.
			if first := i - len(run); !strings.ContainsAny(p.translation.before(first), quotes) || len(run) > 8 {
				return fmt.Sprintf("%q is not translated", excerpt(p.translation.raw[translation[first].start:translation[i-1].end]))
			}
		}
		run = nil
	}
	return ""
}

// needsTranslation tells whether the source is more than names, loanwords or a foreign motto.
func (p *pair) needsTranslation() bool {
	ordinary, common := p.ordinary(p.source.words)
	switch {
	case common > 0:
		return true
	case !p.sharedScript():
		return slices.ContainsFunc(ordinary, func(w string) bool { return size(w) >= 4 })
	}
	return len(ordinary) >= 3 && p.identifier.isSource(ordinary)
}

// ordinary picks the source's words that a translation would change, and counts those that
// surely belong to its language.
func (p *pair) ordinary(source []word) (ordinary []string, common int) {
	for _, w := range source {
		if !w.plain() || size(w.lower) < 2 || p.from.Minor.Has(w.lower) || p.from.Borrowed.Has(w.lower) || !p.from.script.has(w.first) {
			continue
		}
		ordinary = append(ordinary, w.lower)
		if p.from.Common.Has(w.lower) && !p.to.Common.Has(w.lower) {
			common++
		}
	}
	return ordinary, common
}
