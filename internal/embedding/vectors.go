// Package embedding compares texts by their sentence vectors.
package embedding

import (
	"context"
	"maps"
	"slices"

	"xinfotabs/internal/engine/tensor"
	"xinfotabs/quality"
)

// Vectors holds unit vectors by their text.
type Vectors map[string][]float32

// Add embeds the texts that it lacks.
func (v Vectors) Add(ctx context.Context, embedder quality.Embedder, texts []string) error {
	missing := map[string]bool{}
	for _, text := range texts {
		if v[text] == nil {
			missing[text] = true
		}
	}
	if texts = slices.Sorted(maps.Keys(missing)); len(texts) == 0 {
		return nil
	}
	embedded, err := embedder.Embed(ctx, texts)
	for i, vector := range embedded {
		v[texts[i]] = vector
	}
	return err
}

// Cosine is that of two unit vectors. It is 0 if either is missing.
func Cosine(a, b []float32) float64 {
	if len(b) == 0 {
		return 0
	}
	return float64(tensor.DotUnpadded(a, b))
}
