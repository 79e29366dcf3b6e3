package lines

import (
	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/build/repair"
	"xinfotabs/langs"
	"xinfotabs/quality"
	"xinfotabs/quality/risk"
)

// addRisk checks each sample, and weighs that with its scores.
func (s *Scores) addRisk(from, to langs.Language, samples []quality.Sample) {
	reviewer, risks := repair.NewReviewer(from, to), make([]float64, len(samples))
	s.reasons = make([][]string, len(samples))
	iter.ForEachIdx(samples, func(i int, sample *quality.Sample) {
		meant := brief.ReadLine(sample.Source, from).Text
		evidence := risk.Evidence{
			Source: sample.Source, Translation: sample.Translation, From: from, To: to,
			Paraphrase: s.score(quality.Paraphrase, i), Multilingual: s.score(quality.Multilingual, i), BERTScore: s.score(quality.BERTScore, i),
			Faults: reviewer.Faults(sample.Source, meant, sample.Translation), Doubts: reviewer.Doubts(meant, sample.Translation),
		}
		if s.confidences != nil {
			evidence.Confidence = s.confidences[i]
		}
		value, reasons := risk.Of(evidence)
		texts := make([]string, len(reasons))
		for n, reason := range reasons {
			texts[n] = reason.Text
		}
		risks[i], s.reasons[i] = value, texts
	})
	s.columns = append(s.columns, column{risk.Name, risks})
}

func (s *Scores) score(name string, i int) *float64 {
	for _, c := range s.columns {
		if c.name == name {
			return c.at(i)
		}
	}
	return nil
}
