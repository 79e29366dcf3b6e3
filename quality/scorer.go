// Package quality scores translations.
//
// Start with [NewMultilingual], which needs only a source and its translation. Each [Scorer] holds a
// definition, and takes its model as an interface: package quality/builtin has the encoders, and a
// Backend of translate/builtin is the [Forcer] of [NewLikelihood]. Package quality/check finds faults
// without a model, and quality/risk joins faults and scores into one number to sort by.
package quality

import "context"

// The scores, named as their columns are.
const (
	Paraphrase   = "paraphrase"
	Multilingual = "multilingual"
	BERTScore    = "bertscore"
	Likelihood   = "likelihood"
)

// Names lists every score, in the order of the columns.
func Names() []string { return []string{Paraphrase, Multilingual, BERTScore, Likelihood} }

// A Sample is one translation to score.
type Sample struct {
	Source      string `json:"source"`
	Translation string `json:"translation"`
	// BackTranslation is the translation put back into the source's language.
	// Only the paraphrase score reads it.
	BackTranslation string `json:"back_translation,omitempty"`
}

// A Scorer gives one kind of score. Higher is better. It is safe for concurrent use.
type Scorer interface {
	// Name is one of Names.
	Name() string

	// Signature covers all that decides a score besides the sample: the definition, and the
	// model with its revision and precision. It does no work.
	Signature() string

	// Score gives one score for each sample, in the same order, or NaN for a sample that it
	// cannot score. A score does not depend on its batch mates. A batch may be of any size
	// and in any order, and samples that share a source share the work on it.
	Score(ctx context.Context, batch []Sample) ([]float64, error)

	// Close closes the model that the Scorer was made with.
	Close() error
}

// A Model is what a score is computed with. It is safe for concurrent use. Its methods give one
// result for each text, in the same order, and a result does not depend on its batch mates.
type Model interface {
	// Signature covers all that decides the model's output. It does no work.
	Signature() string

	// Close frees the model. It may be called more than once, as Scorers may share a model.
	Close() error
}
