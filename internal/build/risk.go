package build

import (
	"context"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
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
			if r.options.From.Base() != t.To.Base() && t.copiedKey(i) {
				evidence.Doubts = append(evidence.Doubts, check.Fault{Name: "copied", Reason: "the model left the key as it was"})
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

// copiedKey finds a key that came back unchanged, and is no initialism. The checks let a word or
// two pass, as a value may be a name, but a key seldom is.
func (t *target) copiedKey(i int) bool {
	row, text := &t.rows[i], t.texts[i].Text
	return row.Kind == dataset.Key && row.Model != nil && !t.adopted(i) && row.Translation == text && text != strings.ToUpper(text)
}
