package check

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pemistahl/lingua-go"

	"xinfotabs/langs"
)

// WrongLanguage is a translation into a neighbour of its language, or back into the source's.
const WrongLanguage = "wrong-language"

const (
	// Fewer words or letters than these do not tell a language.
	fewestWords, fewestLetters = 4, 20
	// mostBytes is enough to tell one, and bounds lingua's time.
	mostBytes = 240
	// doubt is the confidence in the target below which a text is not in it.
	doubt = 0.001
)

func wrongLanguage(p *pair) string {
	var own []string
	letters, common := 0, 0
	for _, w := range p.translation.words {
		if w.plain() && !p.source.has[w.lower] && p.to.script.has(w.first) {
			own = append(own, w.lower)
			letters += w.letters()
			if p.to.Common.Has(w.lower) {
				common++
			}
		}
	}
	// The language's own everyday words settle most texts, at a hundredth of lingua's cost.
	if len(own) < fewestWords || letters < fewestLetters || common*10 >= len(own) {
		return ""
	}
	if best, target := p.identifier.identify(own); target < doubt {
		return fmt.Sprintf("the translation reads as %s, not %s", best, p.to.Name())
	}
	return ""
}

// An identifier tells the target from the languages in its script that may come back instead.
type identifier struct {
	from, to lingua.Language
	// detector gives nil if lingua lacks the target or all its rivals.
	detector func() lingua.LanguageDetector
}

func newIdentifier(from, to side) identifier {
	id := identifier{from: inLingua(from.Language), to: inLingua(to.Language)}
	id.detector = sync.OnceValue(func() lingua.LanguageDetector {
		known := []lingua.Language{id.to}
		for _, rival := range append([]langs.Language{from.Language, langs.English}, to.Neighbours...) {
			if l := inLingua(rival); l != lingua.Unknown && rival.Script() == to.Script() && !slices.Contains(known, l) {
				known = append(known, l)
			}
		}
		if id.to == lingua.Unknown || len(known) == 1 {
			return nil
		}
		// Mottos and species are in Latin, which must not pass for the source's language.
		if to.Script() == "Latn" && !slices.Contains(known, lingua.Latin) {
			known = append(known, lingua.Latin)
		}
		// Low accuracy means trigrams alone: the longer n-grams take far more memory.
		return lingua.NewLanguageDetectorBuilder().FromLanguages(known...).WithLowAccuracyMode().WithPreloadedLanguageModels().Build()
	})
	return id
}

// inLingua is Unknown for a language that lingua lacks, or has only in another script.
func inLingua(language langs.Language) lingua.Language {
	if language.Script() == language.Base().Script() {
		for _, l := range lingua.AllLanguages() {
			if strings.EqualFold(l.IsoCode639_1().String(), language.Base().String()) {
				return l
			}
		}
	}
	return lingua.Unknown
}

// identify gives the likeliest language of some words, and the confidence in the target.
// Where nothing can be told, they are the target and 1.
func (id identifier) identify(words []string) (best lingua.Language, target float64) {
	detector := id.detector()
	if detector == nil {
		return id.to, 1
	}
	sample := strings.Join(words, " ")
	values := detector.ComputeLanguageConfidenceValues(strings.ToValidUTF8(sample[:min(len(sample), mostBytes)], ""))
	if values[0].Value() == 0 {
		return id.to, 1
	}
	at := slices.IndexFunc(values, func(v lingua.ConfidenceValue) bool { return v.Language() == id.to })
	return values[0].Language(), values[at].Value()
}

// isSource tells whether some words are clearly in the source's language. Without lingua's
// help, only a sentence's worth is taken to be.
func (id identifier) isSource(words []string) bool {
	if id.from == lingua.Unknown || id.detector() == nil {
		return len(words) >= 5
	}
	best, target := id.identify(words)
	return best == id.from && target < 0.05
}
