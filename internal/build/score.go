package build

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/build/store"
	"xinfotabs/internal/lineup"
	"xinfotabs/quality"
)

// A scoring gives nil for a sample that has no score.
type scoring = store.Stage[quality.Sample, *float64]

func (r *run) scoreStages() []stage {
	stages := []stage{{quality.Likelihood, r.scoreLikelihood}, {backStage, r.backTranslate}}
	for _, name := range []string{quality.Paraphrase, quality.Multilingual, quality.BERTScore} {
		stages = append(stages, stage{name, func(ctx context.Context) (int, error) { return r.scoreLanguages(ctx, name) }})
	}
	return stages
}

// scoreLanguages hands a scorer the samples of all languages together.
func (r *run) scoreLanguages(ctx context.Context, name string) (int, error) {
	at := slices.IndexFunc(r.models.Scorers, func(scorer *lineup.Scorer) bool { return scorer.Column == name })
	var rows []*output.Segment
	for _, t := range r.targets {
		var own []*output.Segment
		for i := range t.rows {
			if name != quality.Paraphrase || t.rows[i].BackTranslation != nil {
				own = append(own, &t.rows[i])
			}
		}
		if at >= 0 && len(own) > 0 {
			t.signatures[name], rows = r.models.Scorers[at].Signature(), append(rows, own...)
		} else if err := r.carryScore(ctx, t, name, own); err != nil {
			return 0, err
		}
	}
	if at < 0 {
		return 0, nil
	}
	scorer := r.models.Scorers[at]
	computed, err := r.fillScore(ctx, "scoring "+name, name, newScoring(scorer), rows)
	return computed, errors.Join(err, scorer.Close())
}

// carried gives the signature that an earlier build ran a stage under, so that a build with
// fewer --scores removes none. It is empty if there was none, or if the translator has changed.
func (r *run) carried(t *target, stage string) string {
	earlier := r.earlier.Languages[t.tag].Signatures
	for _, p := range t.parts() {
		if name := p.stage(translateStage); earlier[name] != t.signatures[name] {
			return ""
		}
	}
	if earlier[stage] != "" {
		t.signatures[stage] = earlier[stage]
	}
	return earlier[stage]
}

func (r *run) carryScore(ctx context.Context, t *target, name string, rows []*output.Segment) (err error) {
	if signature := r.carried(t, name); signature != "" {
		_, err = r.fillScore(ctx, t.tag+": reading "+name, name, scoring{Signature: signature}, rows)
	}
	return err
}

// newScoring makes each call to a server a batch, so that it is stored as soon as it is paid for.
func newScoring(scorer *lineup.Scorer) scoring {
	return scoring{
		Signature: scorer.Signature(), BatchSize: cmp.Or(scorer.BatchSize, encoderBatch), Concurrency: cmp.Or(scorer.Concurrency, batchesInFlight(scorer.Model)),
		Compute: func(ctx context.Context, batch []quality.Sample) ([]*float64, error) {
			scores, err := scorer.Score(ctx, batch)
			known := make([]*float64, len(scores))
			for i, score := range scores {
				if !math.IsNaN(score) && !math.IsInf(score, 0) {
					known[i] = &scores[i]
				}
			}
			return known, err
		},
	}
}

func (r *run) fillScore(ctx context.Context, label, name string, stage scoring, rows []*output.Segment) (int, error) {
	// Samples of one source come together, so that they share a batch and the work on the source.
	slices.SortStableFunc(rows, func(a, b *output.Segment) int { return strings.Compare(a.Source, b.Source) })
	samples := make([]quality.Sample, len(rows))
	for i, row := range rows {
		samples[i] = quality.Sample{Source: row.Source, Translation: row.Translation}
		if name == quality.Paraphrase {
			samples[i].BackTranslation = *row.BackTranslation
		}
	}
	task := r.display.Start(label, 0, "pairs")
	defer task.Done()
	scores, computed, err := stage.Run(ctx, r.store, samples, task)
	for i, score := range scores {
		*rows[i].Score(name) = score
	}
	return computed, err
}
