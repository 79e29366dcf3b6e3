// Package builtin finds named entities with the built-in engine, which runs token
// classifiers such as dslim/bert-base-NER on the CPU. [Open] gives a [linearize.Tagger].
package builtin

import (
	"context"
	"fmt"

	"xinfotabs/internal/engine"
	"xinfotabs/internal/resident"
	"xinfotabs/linearize"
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

// A Tagger is a linearize.Tagger. Its model is loaded on first use. Close lets go of it;
// using the Tagger after that loads it again.
type Tagger struct {
	key   resident.Key
	model *resident.Handle[*engine.Encoder]
}

var _ linearize.Tagger = (*Tagger)(nil)

var encoders = resident.NewPool(engine.OpenEncoder)

// Open downloads the model if it is not cached. It loads nothing yet.
func Open(ctx context.Context, options Options) (*Tagger, error) {
	key, err := resident.Find(ctx, options.Model, options.Revision, options.Precision)
	if err != nil {
		return nil, err
	}
	return &Tagger{key: key, model: encoders.Handle(key)}, nil
}

// Signature names the model with its revision and precision.
func (t *Tagger) Signature() string { return "entities|" + t.key.Signature() }

// Close lets go of the model.
func (t *Tagger) Close() error { return t.model.Close() }

// Tag gives the entities of each text, as whole words.
func (t *Tagger) Tag(ctx context.Context, texts []string) ([][]linearize.Entity, error) {
	entities := make([][]linearize.Entity, len(texts))
	err := t.model.Use(ctx, func(model *engine.Encoder) error {
		found, err := model.Entities(ctx, texts)
		for i := range found {
			for _, entity := range found[i] {
				entities[i] = append(entities[i], linearize.Entity{Span: linearize.Span{Start: entity.Start, End: entity.End}, Label: entity.Label})
			}
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.key.Model.Name, err)
	}
	return entities, nil
}
