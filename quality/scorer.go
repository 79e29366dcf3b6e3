// Package quality scores translations. The scorers here hold the definitions and take their
// models as interfaces; the builtin subfolder supplies those from the engine.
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

	// Close frees the model.
	Close() error
}
