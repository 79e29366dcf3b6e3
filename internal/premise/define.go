package premise

import (
	"context"
	"math"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/embedding"
	"xinfotabs/internal/wordnet"
	"xinfotabs/quality"
)

// DefineVersion changes whenever the same embeddings may lead to another definition.
const DefineVersion = 2

// commonness is what a sense gains in cosine when its count is multiplied by e.
const commonness = 0.03

// mostContext is the most values that go with a key to show its sense.
const mostContext = 5

// A Use is a key in its row.
type Use struct {
	Key     string `json:"key"`
	Context string `json:"context"`
}

// NewUse takes a row of an English table.
func NewUse(table dataset.Table, row dataset.Row) Use {
	values := filled(row.Values)
	key := noun(squeezed(row.Key), 1)
	return Use{key, squeezed(strings.ToLower(table.Topic()) + " " + key + ": " + strings.Join(values[:min(len(values), mostContext)], ", "))}
}

// A Definer finds the sense that fits each use. It is not safe for concurrent use.
type Definer struct {
	Embedder quality.Embedder
	WordNet  *wordnet.WordNet
	glosses  embedding.Vectors
}

// Define gives a pattern for each use, or nothing if WordNet does not know the key.
func (d *Definer) Define(ctx context.Context, uses []Use) ([]string, error) {
	if d.glosses == nil {
		d.glosses = embedding.Vectors{}
	}
	meanings, contexts := map[string][]meaning{}, embedding.Vectors{}
	var glosses, ambiguous []string
	for _, use := range uses {
		if _, done := meanings[use.Key]; !done {
			meanings[use.Key] = d.meanings(use.Key)
		}
		if len(meanings[use.Key]) > 1 {
			ambiguous = append(ambiguous, use.Context)
			for _, m := range meanings[use.Key] {
				glosses = append(glosses, m.gloss)
			}
		}
	}
	if err := d.glosses.Add(ctx, d.Embedder, glosses); err != nil {
		return nil, err
	}
	if err := contexts.Add(ctx, d.Embedder, ambiguous); err != nil {
		return nil, err
	}
	patterns := make([]string, len(uses))
	for i, use := range uses {
		var scores []float64
		for _, m := range meanings[use.Key] {
			scores = append(scores, embedding.Cosine(contexts[use.Context], d.glosses[m.gloss])+commonness*math.Log1p(float64(m.count)))
		}
		for _, best := range Best(scores, 1) {
			patterns[i] = meanings[use.Key][best].pattern
		}
	}
	return patterns, nil
}
