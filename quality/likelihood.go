package quality

import (
	"context"
	"math"

	"xinfotabs/translate"
)

// A Forcer is a translation model that can be made to produce a given translation.
type Forcer interface {
	Model
	// Force gives each translation's tokens, with the end token and without a language token,
	// or nil where a text is too long for the model.
	Force(ctx context.Context, sources, translations []string) ([][]translate.Token, error)
}

// MeanLogProb is the likelihood score of a translation's tokens. It is NaN if there are none.
func MeanLogProb(tokens []translate.Token) float64 {
	if len(tokens) == 0 {
		return math.NaN()
	}
	sum := 0.0
	for _, token := range tokens {
		sum += float64(token.LogProb)
	}
	return sum / float64(len(tokens))
}

// NewLikelihood scores a translation by the mean natural-log probability of its tokens.
func NewLikelihood(model Forcer) Scorer {
	return scorer{Model: model, name: Likelihood, other: translation, chunkBytes: 256 << 10,
		compare: func(ctx context.Context, pairs []pair) ([]float64, error) {
			sources, translations := make([]string, len(pairs)), make([]string, len(pairs))
			for i, p := range pairs {
				sources[i], translations[i] = p.source, p.other
			}
			tokens, err := model.Force(ctx, sources, translations)
			scores := make([]float64, len(tokens))
			for i := range tokens {
				scores[i] = MeanLogProb(tokens[i])
			}
			return scores, err
		}}
}
