package risk_test

import (
	"testing"

	"xinfotabs/internal/apibench"
	"xinfotabs/langs"
	"xinfotabs/quality"
	"xinfotabs/quality/check"
	"xinfotabs/quality/risk"
)

func BenchmarkAPI(b *testing.B) {
	for _, load := range apibench.Loads(b, 800, 10, 100) {
		checker, evidence := check.New(langs.English, load.Language), make([]risk.Evidence, len(load.Pairs))
		for i, pair := range load.Pairs {
			evidence[i] = risk.Evidence{
				Source: pair.English, Translation: pair.Text, From: langs.English, To: load.Language,
				Paraphrase: new(0.9), Multilingual: new(0.9), BERTScore: new(0.85), Confidence: &quality.Confidence{Mean: -0.5, Word: "1", Least: -3},
				Faults: checker.Faults(check.Sample{Source: pair.English, Translation: pair.Text}),
			}
		}
		apibench.Each(b, "risk", load, func(i int, _ apibench.Pair) { risk.Of(evidence[i]) })
	}
}
