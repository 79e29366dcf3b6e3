package lines

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/linearize"
	"xinfotabs/quality"
)

// runScorers gives every score that a lineup of one language has a model for, with one model
// in memory at a time.
func runScorers(ctx context.Context, models *lineup.Lineup, samples []quality.Sample, display *progress.Display) (*Scores, error) {
	language := models.Languages[0]
	var lost []int
	if language.Back != nil {
		var err error
		task := display.Start(fmt.Sprintf("%s: translating back", language.To), int64(len(samples)), "lines")
		lost, err = translateBack(ctx, language.Back, samples, task)
		task.Done()
		if err != nil {
			return nil, err
		}
	}

	all := &Scores{}
	start := func(name string) *progress.Task {
		return display.Start(fmt.Sprintf("%s: %s", language.To, name), int64(len(samples)), "lines")
	}
	for _, scorer := range models.Scorers {
		scores, err := scoreAll(ctx, scorer.Score, samples, start(scorer.Column))
		if err := errors.Join(err, scorer.Close()); err != nil {
			return nil, err
		}
		if scorer.Column == quality.Paraphrase {
			for _, i := range lost {
				scores[i] = math.NaN()
			}
		}
		all.columns = append(all.columns, column{scorer.Column, scores})
	}
	if model := language.Tables.Forcer(); model != nil {
		if err := all.addLikelihood(ctx, model, samples, start(quality.Likelihood)); err != nil {
			return nil, err
		}
	}
	for _, c := range all.columns {
		if first := slices.IndexFunc(c.scores, math.IsNaN); first >= 0 {
			display.Printf("%s is blank for lines that are too long for the model, first line %d", c.name, first+1)
		}
	}
	return all, nil
}

func (s *Scores) addLikelihood(ctx context.Context, model quality.Forcer, samples []quality.Sample, task *progress.Task) (err error) {
	s.confidences, err = scoreAll(ctx, func(ctx context.Context, batch []quality.Sample) ([]*quality.Confidence, error) {
		return quality.Confidences(ctx, model, batch)
	}, samples, task)
	means := slices.Repeat([]float64{math.NaN()}, len(samples))
	for i, confidence := range s.confidences {
		if confidence != nil {
			means[i] = confidence.Mean
		}
	}
	s.columns = append(s.columns, column{quality.Likelihood, means})
	return err
}

// translateBack fills in the samples' back-translations, and gives the indexes of those that failed.
func translateBack(ctx context.Context, model *lineup.Translator, samples []quality.Sample, task *progress.Task) (lost []int, err error) {
	texts := make([]string, len(samples))
	for i, sample := range samples {
		texts[i] = sample.Translation
	}
	results, err := translateTexts(ctx, model, model.Search, texts, task)
	for i, result := range results {
		if samples[i].BackTranslation = result.Text; result.Err != nil || strings.TrimSpace(result.Text) == "" && linearize.Translatable(samples[i].Translation) {
			lost = append(lost, i)
		}
	}
	return lost, errors.Join(err, model.Close())
}

func scoreAll[T any](ctx context.Context, score func(context.Context, []quality.Sample) ([]T, error), samples []quality.Sample, task *progress.Task) (scores []T, err error) {
	defer task.Done()
	for batch := range slices.Chunk(samples, 1024) {
		some, err := score(ctx, batch)
		if err != nil {
			return nil, err
		}
		scores = append(scores, some...)
		task.Add(len(batch))
	}
	return scores, nil
}
