package main

import (
	"context"

	"xinfotabs/quality"
	"xinfotabs/quality/check"
	"xinfotabs/quality/risk"
)

// A judge weighs the checks with two of the scores.
type judge struct {
	checker      *check.Checker
	multilingual quality.Scorer
	translator   quality.Forcer
}

func (j judge) risk(ctx context.Context, sample check.Sample) (float64, []risk.Reason, error) {
	batch := []quality.Sample{{Source: sample.Source, Translation: sample.Translation}}
	scores, err := j.multilingual.Score(ctx, batch)
	if err != nil {
		return 0, nil, err
	}
	confidences, err := quality.Confidences(ctx, j.translator, batch)
	if err != nil {
		return 0, nil, err
	}
	value, reasons := risk.Of(risk.Evidence{
		Source: sample.Source, Translation: sample.Translation, From: from, To: to,
		Faults: j.checker.Faults(sample), Doubts: j.checker.Doubts(sample),
		Multilingual: &scores[0], Confidence: confidences[0],
	})
	return value, reasons, nil
}
