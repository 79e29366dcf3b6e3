package quality

import (
	"context"
	"math"
)

// An Embedder turns texts into sentence vectors.
type Embedder interface {
	Model
	// Embed gives a vector of unit length for each text, or nil for one that it cannot read.
	// The scores of this package hold for a vector of any length.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// NewParaphrase scores a translation by the cosine of the source and its back-translation,
// which the caller makes and puts in each Sample.
func NewParaphrase(model Embedder) Scorer { return newCosine(Paraphrase, backTranslation, model) }

// NewMultilingual scores a translation by its cosine with the source, which takes a model
// that puts all languages in one space.
func NewMultilingual(model Embedder) Scorer { return newCosine(Multilingual, translation, model) }

func newCosine(name string, other func(Sample) string, model Embedder) Scorer {
	return scorer{Model: model, name: name, other: other, chunkBytes: 512 << 10,
		known: func(p pair) (float64, bool) { return 1, p.source == p.other },
		compare: func(ctx context.Context, pairs []pair) ([]float64, error) {
			texts, indexes := distinctTexts(pairs)
			vectors, err := model.Embed(ctx, texts)
			if err := oneEach(model, len(vectors), len(texts), err); err != nil {
				return nil, err
			}
			scores := make([]float64, len(pairs))
			for i, index := range indexes {
				scores[i] = cosine(vectors[index[0]], vectors[index[1]])
			}
			return scores, nil
		}}
}

func cosine(a, b []float32) float64 {
	if len(a) == 0 || len(a) != len(b) {
		return math.NaN()
	}
	return max(-1, min(dot(a, b)/math.Sqrt(dot(a, a)*dot(b, b)), 1))
}

func dot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}
