package build

import (
	"context"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/build/output"
	"xinfotabs/linearize/source"
	"xinfotabs/quality/check"
	"xinfotabs/quality/risk"
)

// sourceFaults explains the flags that a source gets as it is read.
var sourceFaults = map[string]string{
	source.Junk:     "the source says nothing",
	source.Spelling: "the meaning rests on the source language's own words or spelling",
}

// weighRisks needs no model, and so nothing is stored.
func (r *run) weighRisks(context.Context) (int, error) {
	for _, t := range r.targets {
		t.signatures[risk.Name] = risk.Signature()
		reviewer := r.reviewer(t)
		iter.ForEachIdx(t.rows, func(i int, row *output.Segment) {
			evidence := risk.Evidence{
				Source: row.Source, Translation: row.Translation, From: r.options.From, To: t.To,
				Paraphrase: row.Paraphrase, Multilingual: row.Multilingual, BERTScore: row.BERTScore, Confidence: t.confidences[i],
				Faults:  slices.Clone(t.faults[i]),
				Settled: row.Model == nil && len(t.faults[i]) == 0,
			}
			if !evidence.Settled {
				evidence.Doubts = reviewer.Doubts(t.texts[i].Text, row.Translation)
			}
			for _, flag := range row.Flags {
				if reason, ok := sourceFaults[flag]; ok {
					evidence.Faults = append(evidence.Faults, check.Fault{Name: flag, Reason: reason})
				}
			}
			value, reasons := risk.Of(evidence)
			row.Risk, row.Reasons = &value, nil
			for _, reason := range reasons {
				row.Reasons = append(row.Reasons, output.Reason(reason))
			}
		})
	}
	return 0, nil
}
