package engine

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/engine/tensor"
	"xinfotabs/internal/engine/tokenizer"
)

// An Entity is a name in a text, of whole words.
type Entity struct {
	// Start and End count bytes.
	Start, End int
	// Label is the model's own, such as PER or LOC.
	Label string
}

// Entities finds the names in each text, of any length. A word takes its first piece's label.
func (e *Encoder) Entities(ctx context.Context, texts []string) ([][]Entity, error) {
	if !e.model.Classifies() {
		return nil, named(e.source, errors.New("it was not trained to find names: choose a token classification model"))
	}
	labels := e.model.Architecture.Labels
	tokens := iter.Map(texts, func(text *string) []tokenizer.Token { return e.tokenizer.Tokens(*text) })
	tags := make([][]string, len(texts))
	var windows [][]tokenizer.Token
	var windowTags [][]string
	for i := range texts {
		tags[i] = make([]string, len(tokens[i]))
		size := e.model.Architecture.Positions.Limit - specialTokens
		windows = slices.AppendSeq(windows, slices.Chunk(tokens[i], size))
		windowTags = slices.AppendSeq(windowTags, slices.Chunk(tags[i], size))
	}
	err := e.encode(ctx, encoding{
		texts: len(windows), layers: e.Layers(), classify: true,
		ids: func(i int) (ids []int32) {
			for _, token := range windows[i] {
				ids = append(ids, token.ID)
			}
			return e.tokenizer.Wrap(ids)
		},
		take: func(i int, rows *tensor.Rows, first, _ int) {
			for token := range windows[i] {
				logits := rows.Row(first + 1 + token)[:len(labels)]
				windowTags[i][token] = labels[max(slices.Index(logits, slices.Max(logits)), 0)]
			}
		},
	})
	if err != nil {
		return nil, err
	}
	entities := make([][]Entity, len(texts))
	for i := range texts {
		entities[i] = group(tokens[i], tags[i])
	}
	return entities, nil
}

// group joins tokens whose tags are B-X (begins), I-X (inside) or O (outside).
func group(tokens []tokenizer.Token, tags []string) []Entity {
	var entities []Entity
	open := ""
	for i, token := range tokens {
		label, begins := strings.CutPrefix(strings.TrimPrefix(tags[i], "I-"), "B-")
		switch {
		case token.Continues, !begins && label == open:
			if open != "" {
				entities[len(entities)-1].End = token.End
			}
		case label == "O":
			open = ""
		default:
			entities, open = append(entities, Entity{token.Start, token.End, label}), label
		}
	}
	return entities
}
