package quality

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
)

// A pair is the two texts that a score compares.
type pair struct{ source, other string }

func translation(s Sample) string     { return s.Translation }
func backTranslation(s Sample) string { return s.BackTranslation }

// definitionsVersion changes when any score's definition does.
const definitionsVersion = 2

// scorer is what the scores share: it compares each distinct pair once, a chunk at a time.
type scorer struct {
	Model
	name, settings string
	other          func(Sample) string
	// chunkBytes is how much text to compare at once, which bounds the memory.
	chunkBytes int
	// known, if set, gives the score of a pair that needs no model.
	known   func(pair) (float64, bool)
	compare func(context.Context, []pair) ([]float64, error)
}

func (s scorer) Name() string { return s.name }

func (s scorer) Signature() string {
	return fmt.Sprintf("%s v%d%s|%s", s.name, definitionsVersion, s.settings, s.Model.Signature())
}

func (s scorer) Score(ctx context.Context, batch []Sample) ([]float64, error) {
	scores := make([]float64, len(batch))
	places := map[pair][]int{}
	var pairs []pair
	for i, sample := range batch {
		p := pair{sample.Source, s.other(sample)}
		if s.known != nil {
			if score, ok := s.known(p); ok {
				scores[i] = score
				continue
			}
		}
		if places[p] == nil {
			pairs = append(pairs, p)
		}
		places[p] = append(places[p], i)
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.source, b.source) })
	for chunk := range chunks(pairs, s.chunkBytes) {
		compared, err := s.compare(ctx, chunk)
		if err != nil {
			return nil, fmt.Errorf("%s score: %w", s.name, err)
		}
		for i, p := range chunk {
			for _, place := range places[p] {
				scores[place] = compared[i]
			}
		}
	}
	return scores, nil
}

// chunks cuts pairs that are sorted by source into runs of about budget bytes of text. It cuts
// between sources, unless one source's pairs alone would take a run to twice the budget.
func chunks(pairs []pair, budget int) iter.Seq[[]pair] {
	// Even an empty text has its special tokens.
	cost := func(text string) int { return len(text) + 8 }
	return func(yield func([]pair) bool) {
		start, spent := 0, 0
		for i, p := range pairs {
			newSource := i == 0 || p.source != pairs[i-1].source
			if spent >= budget && newSource || spent >= 2*budget {
				if !yield(pairs[start:i]) {
					return
				}
				start, spent = i, 0
			}
			if newSource {
				spent += cost(p.source)
			}
			spent += cost(p.other)
		}
		if start < len(pairs) {
			yield(pairs[start:])
		}
	}
}

// distinctTexts gives each text of the pairs once, and for each pair the indexes of its two.
func distinctTexts(pairs []pair) (texts []string, indexes [][2]int) {
	seen := map[string]int{}
	index := func(text string) int {
		i, ok := seen[text]
		if !ok {
			i, seen[text] = len(texts), len(texts)
			texts = append(texts, text)
		}
		return i
	}
	for _, p := range pairs {
		indexes = append(indexes, [2]int{index(p.source), index(p.other)})
	}
	return texts, indexes
}

// oneEach passes on a model's error, and refuses results that cannot be matched up with its texts.
func oneEach(model Model, results, texts int, err error) error {
	if err == nil && results != texts {
		return fmt.Errorf("the model %s gave %d results for %d texts: it must give one for each", model.Signature(), results, texts)
	}
	return err
}
