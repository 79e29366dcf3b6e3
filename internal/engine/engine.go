// Package engine runs translation models, text encoders and classifiers on the CPU. Everything in it is safe
// for concurrent use, and a text's result depends on neither its batch nor the number of cores.
// Each call spreads its own work over the cores, so calls should be large.
package engine

import (
	"context"
	"fmt"

	"xinfotabs/internal/engine/hub"
	"xinfotabs/internal/engine/model"
	"xinfotabs/internal/engine/weights"
)

// Version changes whenever the same model and input may give another output.
const Version = 2

// Precision is the arithmetic of the matrix products.
type Precision string

// The precisions.
const (
	Int8    Precision = "int8"
	Float32 Precision = "float32"
)

func load(ctx context.Context, m hub.Model, a *model.Architecture, precision Precision) (*model.Transformer, error) {
	if precision != Int8 && precision != Float32 {
		return nil, fmt.Errorf("unknown precision %q: use %s or %s", precision, Int8, Float32)
	}
	packed, err := hub.PackedDir(m)
	if err != nil {
		return nil, err
	}
	return model.Load(ctx, a, weights.Source{Dir: m.Dir, PackedDir: packed, Int8: precision == Int8})
}

func fits(tokens int, shape model.Shape) error {
	if tokens > shape.Vocabulary {
		return fmt.Errorf("its tokenizer has %d tokens, but its weights only %d: the files are not of one model", tokens, shape.Vocabulary)
	}
	return nil
}

func named(m hub.Model, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("model %s: %w", m.Name, err)
}
