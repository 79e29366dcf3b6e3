package quality

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/sourcegraph/conc/iter"
)

// TokenVectors holds a unit vector for each token of a text, one after another.
// The first and the last are those of the model's special tokens.
type TokenVectors struct {
	Count, Width int
	Data         []float32
}

// A TokenEncoder turns texts into a vector for each token.
type TokenEncoder interface {
	Model
	// Layer is the one that Encode reads.
	Layer() int
	// Encode gives the vectors of each text. It may cut a text that is too long for the model.
	Encode(ctx context.Context, texts []string) ([]TokenVectors, error)
	// Similarities gives the dot product of each vector of a with each of b, a row for each of a.
	Similarities(a, b TokenVectors) []float32
}

// NewBERTScore scores a translation by the F1 of greedy token matching with its source
// (Zhang et al., 2020), as bert_score does by default: no idf weights and no rescaling.
// A text of over 8 KiB scores NaN.
func NewBERTScore(model TokenEncoder) Scorer {
	// A token's vector takes about a thousand times the bytes of its text.
	return scorer{Model: model, name: BERTScore, settings: fmt.Sprintf("|layer:%d", model.Layer()), other: translation, chunkBytes: 96 << 10,
		known: func(p pair) (float64, bool) {
			if max(len(p.source), len(p.other)) > longestMatched {
				return math.NaN(), true
			}
			return 1, p.source == p.other && strings.ContainsFunc(p.source, isLetterOrDigit)
		},
		compare: func(ctx context.Context, pairs []pair) ([]float64, error) {
			texts, indexes := distinctTexts(pairs)
			for i, text := range texts {
				texts[i] = strings.TrimSpace(text)
			}
			vectors, err := model.Encode(ctx, texts)
			if err := oneEach(model, len(vectors), len(texts), err); err != nil {
				return nil, err
			}
			return iter.Map(indexes, func(index *[2]int) float64 {
				return matchF1(model, vectors[index[0]], vectors[index[1]])
			}), nil
		}}
}

// longestMatched is in bytes. Matching takes the product of the two lengths.
const longestMatched = 8 << 10

// isLetterOrDigit marks characters that always give a token.
func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// matchF1 follows bert_score: a special token may be another token's best match, but its own
// match has no weight, and a text with no other token scores 0.
func matchF1(model TokenEncoder, a, b TokenVectors) float64 {
	const specials = 2
	if a.Count <= specials || b.Count <= specials {
		return 0
	}
	similarities := model.Similarities(a, b)
	bestOfA, bestOfB := make([]float32, a.Count), slices.Clone(similarities[:b.Count])
	for i := range bestOfA {
		row := similarities[i*b.Count:][:b.Count]
		bestOfA[i] = slices.Max(row)
		for j, similarity := range row {
			bestOfB[j] = max(bestOfB[j], similarity)
		}
	}
	recall, precision := mean(bestOfA[1:a.Count-1]), mean(bestOfB[1:b.Count-1])
	if precision+recall == 0 {
		return 0
	}
	return min(2*precision*recall/(precision+recall), 1)
}

func mean(values []float32) float64 {
	sum := 0.0
	for _, value := range values {
		sum += float64(value)
	}
	return sum / float64(len(values))
}
