package augment

import (
	"context"
	"slices"
	"strings"

	"xinfotabs/internal/build/store"
	"xinfotabs/internal/reword"
	"xinfotabs/quality"
)

// judge keeps the candidates that pass every test. The cheap tests come first.
func (r *run) judge(ctx context.Context, method string, candidates []candidate, counts *Counts) error {
	counts.Tried += len(candidates)
	drop := func(reason string) bool {
		if reason != "" {
			counts.Dropped[reason]++
		}
		return reason != ""
	}
	var pairs [][2]reword.Statement
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool {
		read := r.lexicon.Read(c.text, c.parent.table)
		if r.known[c.key()] {
			return drop(duplicate)
		}
		if guard := c.parent.statement.Broken(read); guard != "" {
			return drop(changed(guard))
		}
		pairs = append(pairs, [2]reword.Statement{c.parent.statement, read})
		return false
	})
	if method == BackTranslation {
		strays, err := r.lexicon.Strays(ctx, pairs)
		if err != nil {
			return err
		}
		i := -1
		candidates = slices.DeleteFunc(candidates, func(candidate) bool { i++; return strays[i] && drop(strayWord) })
	}
	scores, err := r.score(ctx, method, candidates)
	for i, score := range scores {
		if c := candidates[i]; score < r.MinScore {
			drop(lowScore)
		} else if r.known[c.key()] {
			drop(duplicate)
		} else {
			r.known[c.key()], c.parent.variants = true, append(c.parent.variants, variant{c.text, method})
			counts.Kept++
		}
	}
	return err
}

func (r *run) score(ctx context.Context, method string, candidates []candidate) ([]float64, error) {
	if len(candidates) == 0 {
		return nil, nil
	}
	samples := make([]quality.Sample, len(candidates))
	for i, c := range candidates {
		samples[i] = quality.Sample{Source: strings.TrimSpace(c.parent.example.Hypothesis), BackTranslation: strings.TrimSpace(c.text)}
	}
	task := r.display.Start(method+": scoring", 0, "variants")
	defer task.Done()
	stage := store.Stage[quality.Sample, float64]{Signature: r.scorer.Signature(), Compute: r.scorer.Score, BatchSize: 1024}
	scores, _, err := stage.Run(ctx, r.store, samples, task)
	return scores, err
}
