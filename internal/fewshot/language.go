package fewshot

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/pemistahl/lingua-go"

	"xinfotabs/internal/misuse"
	"xinfotabs/langs"
	"xinfotabs/langs/words"
)

const (
	// mostRunes tells a language, and bounds lingua's time.
	mostRunes = 100
	// doubt is the confidence in the kept languages below which words are in another.
	doubt = 0.05
)

// A language tells the text that is to be kept from the rest.
type language struct {
	// kept is empty if every language is.
	kept []lingua.Language
	// common has the everyday words of those that are not English.
	common   []*words.List
	detector func() lingua.LanguageDetector
}

func newLanguage(wanted []langs.Language) (*language, error) {
	l := &language{}
	for _, tag := range wanted {
		known := lingua.GetLanguageFromIsoCode639_1(lingua.GetIsoCode639_1FromValue(tag.Base().String()))
		if known == lingua.Unknown {
			return nil, misuse.Errorf("--lang: %s cannot be told from other languages: give --lang any", tag.Name())
		}
		if l.kept = append(l.kept, known); known != lingua.English {
			l.common = append(l.common, &words.For(tag).Common)
		}
	}
	rivals := lingua.AllLanguages()
	if slices.Equal(l.kept, []lingua.Language{lingua.English}) {
		// English has no close neighbour, so a few of each family in its script serve, in far less time.
		rivals = []lingua.Language{
			lingua.English, lingua.German, lingua.Dutch, lingua.Swedish, lingua.French, lingua.Spanish, lingua.Italian, lingua.Portuguese, lingua.Romanian,
			lingua.Polish, lingua.Czech, lingua.Croatian, lingua.Finnish, lingua.Hungarian, lingua.Turkish, lingua.Indonesian,
		}
	} else if latin := lingua.AllLanguagesWithLatinScript(); !slices.ContainsFunc(l.kept, func(kept lingua.Language) bool { return slices.Contains(latin, kept) }) {
		// Latin letters are then foreign, whichever of these many languages they are in.
		rivals = slices.DeleteFunc(rivals, func(rival lingua.Language) bool { return slices.Contains(latin, rival) })
	}
	// Low accuracy means trigrams alone: the longer n-grams take a gigabyte.
	l.detector = sync.OnceValue(lingua.NewLanguageDetectorBuilder().FromLanguages(rivals...).WithLowAccuracyMode().Build)
	return l, nil
}

// A tally counts the tokens of some cells, which spaces part.
type tally struct {
	all int
	// other are numbers, codes and signs. unknown are those of cells that no word list vouches for.
	other, unknown int
}

func (t *tally) add(more tally) {
	t.all, t.other, t.unknown = t.all+more.all, t.other+more.other, t.unknown+more.unknown
}

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

// count adds the words of a cell that is unknown to sample, until that is full.
func (l *language) count(cell string, sample *[]string) (t tally) {
	listed, found := 0, make([]string, 0, 16)
	for token := range strings.FieldsSeq(cell) {
		if t.all++; strings.ContainsFunc(token, unicode.IsDigit) || !strings.ContainsFunc(token, isLetter) || strings.Contains(token, "://") {
			t.other++
			continue
		}
		if len(l.kept) == 0 {
			continue
		}
		for word := range strings.FieldsFuncSeq(strings.ToLower(token), func(r rune) bool { return !isLetter(r) }) {
			if found = append(found, word); slices.Contains(l.kept, lingua.English) && isEnglish(word) {
				listed++
			}
		}
	}
	// Other languages share some words with English, but seldom two in three.
	if 3*listed < 2*len(found) {
		t.unknown = t.all - t.other
		for _, word := range found {
			if len(*sample) < mostRunes/2 && !slices.Contains(*sample, word) {
				*sample = append(*sample, word)
			}
		}
	}
	return t
}

// isForeign tells whether some words are surely not in a kept language.
func (l *language) isForeign(sample []string) bool {
	// Trigrams confuse close languages, such as Hindi and Marathi, that their everyday words tell apart.
	everyday := 0
	for _, word := range sample {
		if slices.ContainsFunc(l.common, func(list *words.List) bool { return list.Has(word) }) {
			everyday++
		}
	}
	if everyday > 0 && everyday*10 >= len(sample) {
		return false
	}
	text := strings.Join(sample, " ")
	if utf8.RuneCountInString(text) > mostRunes {
		text = string([]rune(text)[:mostRunes])
	}
	confidence := 0.0
	for _, value := range l.detector().ComputeLanguageConfidenceValues(text) {
		if slices.Contains(l.kept, value.Language()) {
			confidence += value.Value()
		}
	}
	return confidence < doubt
}
