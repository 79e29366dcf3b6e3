// Package builtin computes the embedding scores with the built-in engine, which runs BERT, XLM-R
// and MPNet models on the CPU.
//
// [Open] gives the model for [quality.NewMultilingual], [quality.NewParaphrase] and
// [quality.NewBERTScore]. For likelihood, give [quality.NewLikelihood] a translate/builtin Backend.
package builtin

import (
	"context"
	"fmt"

	"golang.org/x/text/unicode/norm"

	"xinfotabs/internal/engine"
	"xinfotabs/internal/resident"
	"xinfotabs/quality"
)

// Options say which model to use.
type Options struct {
	// Model is a name on the Hugging Face hub, or a folder.
	Model string
	// Revision is a commit on the hub. It is the newest by default.
	Revision string
	// Precision is int8, the default, or float32.
	Precision string
}

// An Encoder is a quality.Embedder and a quality.TokenEncoder. Its model is loaded on first use,
// and Encoders with the same model share one copy. Close lets go of it; using the Encoder after
// that loads it again.
type Encoder struct {
	key   resident.Key
	layer int
	model *resident.Handle[*engine.Encoder]
}

var (
	_ quality.Embedder     = (*Encoder)(nil)
	_ quality.TokenEncoder = (*Encoder)(nil)
)

var encoders = resident.NewPool(engine.OpenEncoder)

// Open downloads the model if it is not cached. It loads nothing yet.
func Open(ctx context.Context, options Options) (*Encoder, error) {
	key, err := resident.Find(ctx, options.Model, options.Revision, options.Precision)
	if err != nil {
		return nil, err
	}
	layers, err := engine.EncoderLayers(key.Model)
	if err != nil {
		return nil, err
	}
	return &Encoder{key: key, layer: max(layers*3/4, 1), model: encoders.Handle(key)}, nil
}

// Signature names the model with its revision and precision.
func (e *Encoder) Signature() string { return e.key.Signature() }

// Close lets go of the model.
func (e *Encoder) Close() error { return e.model.Close() }

// Load loads the model now, and so reports one that is broken.
func (e *Encoder) Load(ctx context.Context) error {
	return e.model.Use(ctx, func(*engine.Encoder) error { return nil })
}

// Embed gives sentence vectors as sentence-transformers does.
func (e *Encoder) Embed(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	err = e.model.Use(ctx, func(model *engine.Encoder) (err error) {
		vectors, err = model.Embed(ctx, texts)
		return err
	})
	return vectors, err
}

// Layer is three quarters of the way up the model. That is layer 9 of 12, which bert_score
// takes from multilingual BERT and from XLM-R base.
func (e *Encoder) Layer() int { return e.layer }

// Encode gives the token vectors of that Layer.
func (e *Encoder) Encode(ctx context.Context, texts []string) (vectors []quality.TokenVectors, err error) {
	// bert_score uses Transformers' Python tokenizers, which unlike the fast ones apply NFC.
	composed := make([]string, len(texts))
	for i, text := range texts {
		composed[i] = norm.NFC.String(text)
	}
	err = e.model.Use(ctx, func(model *engine.Encoder) error {
		encoded, err := model.TokenVectors(ctx, composed, e.layer)
		if err != nil {
			return fmt.Errorf("%s: %w", e.key.Model.Name, err)
		}
		for _, v := range encoded {
			vectors = append(vectors, quality.TokenVectors(v))
		}
		return nil
	})
	return vectors, err
}

// Similarities gives the dot product of each vector of a with each of b.
func (*Encoder) Similarities(a, b quality.TokenVectors) []float32 {
	return engine.Similarities(engine.Vectors(a), engine.Vectors(b))
}
