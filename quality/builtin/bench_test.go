package builtin_test

import (
	"errors"
	"testing"

	"xinfotabs/internal/apibench"
	"xinfotabs/quality"
	"xinfotabs/quality/builtin"
)

func BenchmarkAPI(b *testing.B) {
	options := builtin.Options{Model: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"}
	score := func(scorer quality.Scorer, load apibench.Load) error {
		samples := make([]quality.Sample, len(load.Pairs))
		for i, pair := range load.Pairs {
			samples[i] = quality.Sample{Source: pair.English, Translation: pair.Text}
		}
		_, err := scorer.Score(b.Context(), samples)
		return err
	}
	loads := apibench.Loads(b, 256, 10, 100)
	apibench.Run(b, "open-and-score/"+loads[0].Name, 1, func() error {
		encoder, err := builtin.Open(b.Context(), options)
		if err != nil {
			return err
		}
		return errors.Join(score(quality.NewMultilingual(encoder), loads[0]), encoder.Close())
	})
	encoder, err := builtin.Open(b.Context(), options)
	if err != nil {
		b.Fatal(err)
	}
	defer encoder.Close()
	for _, load := range loads {
		scorers := []quality.Scorer{quality.NewMultilingual(encoder)}
		// BERTScore declines the largest cells, and so only its batches are timed.
		if len(load.Pairs) > 1 {
			scorers = append(scorers, quality.NewBERTScore(encoder))
		}
		for _, scorer := range scorers {
			apibench.Run(b, scorer.Name()+"/"+load.Name, len(load.Pairs), func() error { return score(scorer, load) })
		}
	}
}
