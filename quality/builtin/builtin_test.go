package builtin_test

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"xinfotabs/langs"
	"xinfotabs/quality"
	"xinfotabs/quality/builtin"
	translating "xinfotabs/translate/builtin"
)

func openScorer(t *testing.T, score, model, precision string) quality.Scorer {
	t.Helper()
	if score == quality.Likelihood {
		backend, err := translating.Open(t.Context(), translating.Options{Model: model, Precision: precision, From: langs.English, To: langs.MustParse("de")})
		if err != nil {
			t.Fatal(err)
		}
		return quality.NewLikelihood(backend)
	}
	encoder, err := builtin.Open(t.Context(), builtin.Options{Model: model, Precision: precision})
	switch {
	case err != nil:
		t.Fatal(err)
	case score == quality.Paraphrase:
		return quality.NewParaphrase(encoder)
	case score == quality.Multilingual:
		return quality.NewMultilingual(encoder)
	}
	return quality.NewBERTScore(encoder)
}

// agree compares scores with those that scripts/score_reference.py took from Python.
func agree(t *testing.T, large bool) {
	var expected struct {
		Samples []quality.Sample
		Cases   []struct {
			Score, Model string
			Large        bool
			Values       []float64
		}
	}
	data, err := os.ReadFile("testdata/expected.json")
	if err != nil || json.Unmarshal(data, &expected) != nil {
		t.Fatal("cannot read the expected scores", err)
	}
	for _, c := range expected.Cases {
		for _, precision := range []string{"float32", "int8"} {
			if c.Large != large {
				continue
			}
			t.Run(c.Score+" in "+precision, func(t *testing.T) {
				scorer := openScorer(t, c.Score, c.Model, precision)
				got, err := scorer.Score(t.Context(), expected.Samples)
				if closeErr := scorer.Close(); err != nil || closeErr != nil {
					t.Fatal(err, closeErr)
				}
				var worst, mean float64
				for i, want := range c.Values {
					worst, mean = max(worst, math.Abs(got[i]-want)), mean+math.Abs(got[i]-want)/float64(len(got))
				}
				t.Logf("worst error %.6f, mean %.6f", worst, mean)
				within := worst <= 0.0005
				if precision == "int8" {
					// Log-probabilities span many units, where the other scores span one.
					within = mean <= 0.004 || c.Score == quality.Likelihood && mean <= 0.1
				}
				if !within {
					t.Errorf("got  %.6f\nwant %.6f", got, c.Values)
				}
			})
		}
	}
}

func TestSmallModelsAgreeWithPython(t *testing.T) { agree(t, false) }

func TestBERTScoreReadsComposedAndDecomposedLettersAlike(t *testing.T) {
	scorer := openScorer(t, quality.BERTScore, "dslim/bert-base-NER", "int8") // A small cased BERT.
	defer func() { _ = scorer.Close() }()
	got, err := scorer.Score(t.Context(), []quality.Sample{{Source: "Caf\u00e9 in K\u00f6ln", Translation: "Cafe\u0301 in Ko\u0308ln"}})
	if err != nil || math.Abs(got[0]-1) > 1e-5 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestTheEndOfALongTextCounts(t *testing.T) {
	opening := strings.Repeat("It rained all day. ", 120)
	for _, score := range []string{quality.Multilingual, quality.BERTScore} {
		scorer := openScorer(t, score, "sentence-transformers/all-MiniLM-L6-v2", "int8")
		got, err := scorer.Score(t.Context(), []quality.Sample{
			{Source: opening + strings.Repeat("The king died. ", 40), Translation: opening + strings.Repeat("The king is dead. ", 40)},
			{Source: opening + strings.Repeat("The king died. ", 40), Translation: opening + strings.Repeat("Cheese is cheap. ", 40)},
		})
		if err := errors.Join(err, scorer.Close()); err != nil || got[0] < 0.9 || got[1] > got[0]-0.01 {
			t.Errorf("%s: got %v, %v", score, got, err)
		}
	}
}
