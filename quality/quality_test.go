package quality_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"xinfotabs/quality"
	"xinfotabs/translate"
)

// compass is a model whose vectors lie in a plane: a word is an angle in degrees, and the special
// tokens are at 90. A text's sentence vector is that of its first word.
type compass struct {
	seen    map[string]int
	largest int
}

func newCompass() *compass { return &compass{seen: map[string]int{}} }

func (*compass) Signature() string { return "compass" }
func (*compass) Close() error      { return nil }

func (c *compass) Encode(_ context.Context, texts []string) (vectors []quality.TokenVectors, err error) {
	c.largest = max(c.largest, len(texts))
	for _, text := range texts {
		c.seen[text]++
		v := quality.TokenVectors{Width: 2}
		for word := range strings.FieldsSeq("90 " + text + " 90") {
			var degrees float64
			if _, err := fmt.Sscan(word, &degrees); err != nil {
				return nil, err
			}
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			v.Count, v.Data = v.Count+1, append(v.Data, float32(cos), float32(sin))
		}
		vectors = append(vectors, v)
	}
	return vectors, nil
}

func (c *compass) Embed(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	encoded, err := c.Encode(ctx, texts)
	for _, v := range encoded {
		vectors = append(vectors, v.Data[2:4])
	}
	return vectors, err
}

func (*compass) Layer() int { return 1 }

func (*compass) Similarities(a, b quality.TokenVectors) (products []float32) {
	for i := range a.Count {
		for j := range b.Count {
			products = append(products, a.Data[2*i]*b.Data[2*j]+a.Data[2*i+1]*b.Data[2*j+1])
		}
	}
	return products
}

func TestDefinitions(t *testing.T) {
	bertScore := quality.NewBERTScore(newCompass())
	for _, c := range []struct {
		name   string
		scorer quality.Scorer
		sample quality.Sample
		want   float64
	}{
		{"paraphrase reads the way back", quality.NewParaphrase(newCompass()), quality.Sample{Source: "0", Translation: "90", BackTranslation: "60"}, 0.5},
		{"multilingual reads the translation", quality.NewMultilingual(newCompass()), quality.Sample{Source: "0", Translation: "120", BackTranslation: "0"}, -0.5},
		{"F1 of recall 3/4 and precision 1", bertScore, quality.Sample{Source: "0 -60", Translation: "0"}, 6.0 / 7},
		{"a special token may be the best match", bertScore, quality.Sample{Source: "0 150", Translation: "0"}, 6.0 / 7},
		{"an empty translation", bertScore, quality.Sample{Source: "0", Translation: " "}, 0},
		{"both empty", bertScore, quality.Sample{}, 0},
		{"a copy", bertScore, quality.Sample{Source: "0 10", Translation: "0 10"}, 1},
	} {
		if got, err := c.scorer.Score(t.Context(), []quality.Sample{c.sample}); err != nil || !(math.Abs(got[0]-c.want) < 1e-6) {
			t.Errorf("%s: got %v, %v, want %v", c.name, got, err, c.want)
		}
	}
}

func TestALargeBatchIsChunkedAndSharesItsSources(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	batch := make([]quality.Sample, 60000)
	for i := range batch {
		batch[i] = quality.Sample{Source: fmt.Sprint(random.IntN(9000)), Translation: fmt.Sprint(float64(i) + 0.5)}
	}
	for _, newScorer := range []func(*compass) quality.Scorer{
		func(c *compass) quality.Scorer { return quality.NewBERTScore(c) },
		func(c *compass) quality.Scorer { return quality.NewMultilingual(c) },
	} {
		model := newCompass()
		scorer := newScorer(model)
		scores, err := scorer.Score(t.Context(), batch)
		if err != nil || model.largest > 45000 {
			t.Fatalf("%s: %d texts at once, %v", scorer.Name(), model.largest, err)
		}
		for text, times := range model.seen {
			if times > 1 {
				t.Fatalf("%s encoded %q %d times", scorer.Name(), text, times)
			}
		}
		for range 100 {
			i := random.IntN(len(batch))
			if alone, _ := scorer.Score(t.Context(), batch[i:i+1]); alone[0] != scores[i] {
				t.Fatalf("%s of %v: %v alone, %v in the batch", scorer.Name(), batch[i], alone[0], scores[i])
			}
		}
	}
}

// fixed is a model that gives the same vectors, whatever it is asked.
type fixed struct {
	*compass
	vectors [][]float32
}

func (f fixed) Embed(context.Context, []string) ([][]float32, error) { return f.vectors, nil }

func (fixed) Encode(context.Context, []string) ([]quality.TokenVectors, error) { return nil, nil }

func (fixed) Force(context.Context, []string, []string) ([][]translate.Token, error) { return nil, nil }

var oneSample = []quality.Sample{{Source: "a", Translation: "b"}}

func TestTheLengthOfAVectorChangesNoScore(t *testing.T) {
	scores, err := quality.NewMultilingual(fixed{vectors: [][]float32{{2, 0}, {3, 4}}}).Score(t.Context(), oneSample)
	if err != nil || scores[0] != 0.6 {
		t.Errorf("got %v, %v", scores, err)
	}
}

func TestAModelThatLosesATextIsAnError(t *testing.T) {
	for _, scorer := range []quality.Scorer{quality.NewMultilingual(fixed{}), quality.NewBERTScore(fixed{}), quality.NewLikelihood(fixed{})} {
		if _, err := scorer.Score(t.Context(), oneSample); !strings.Contains(fmt.Sprint(err), "compass gave 0 results") {
			t.Errorf("%s: got %v", scorer.Name(), err)
		}
	}
}

func ExampleNewMultilingual() {
	scorer := quality.NewMultilingual(newCompass())
	scores, err := scorer.Score(context.Background(), []quality.Sample{{Source: "0", Translation: "60"}})
	fmt.Printf("%.2f %v %s\n", scores, err, scorer.Signature())
	// Output: [0.50] <nil> multilingual v2|compass
}

func ExampleMeanLogProb() {
	fmt.Println(quality.MeanLogProb([]translate.Token{{Text: "Ja", LogProb: -1.5}, {LogProb: -0.5}}))
	fmt.Println(quality.MeanLogProb(nil))
	// Output:
	// -1
	// NaN
}
