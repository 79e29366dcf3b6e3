//go:build soak

package eval

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"testing"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/layouts"
	"xinfotabs/internal/engine"
	"xinfotabs/internal/engine/hub"
	"xinfotabs/internal/testenv"
)

const mnli = "facebook/bart-large-mnli"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// devSample takes n of InfoTabS's dev examples, at even steps.
func devSample(t testing.TB, n int) (pairs []engine.Pair) {
	data := must(layouts.Read(testenv.Corpora(t, "infotabs"), dataset.Options{}, "dev"))
	for i, dev := 0, data.Splits[0]; i < n; i++ {
		e := dev.Examples[i*len(dev.Examples)/n]
		pairs = append(pairs, engine.Pair{Premise: data.Premise(dev, e), Hypothesis: e.Hypothesis})
	}
	return pairs
}

type peerAnswer struct {
	Logits  [][]float32
	Seconds float64
}

func askTransformers(t testing.TB, pairs []engine.Pair) (answer peerAnswer) {
	var texts [][2]string
	for _, pair := range pairs {
		texts = append(texts, [2]string{pair.Premise, pair.Hypothesis})
	}
	python := exec.CommandContext(t.Context(), testenv.Python(), "../../../scripts/classifier_reference.py", mnli)
	python.Stdin, python.Stderr = bytes.NewReader(must(json.Marshal(texts))), os.Stderr
	if err := json.Unmarshal(must(python.Output()), &answer); err != nil {
		t.Fatal(err)
	}
	return answer
}

// agreement is the percentage of pairs with the same label.
func (a peerAnswer) agreement(verdicts []engine.Verdict) float64 {
	best, same := func(logits []float32) int { return slices.Index(logits, slices.Max(logits)) }, 0
	for i, verdict := range verdicts {
		if best(verdict.Logits) == best(a.Logits[i]) {
			same++
		}
	}
	return 100 * float64(same) / float64(len(verdicts))
}

func openMNLI(t testing.TB) *engine.Classifier {
	c := must(engine.OpenClassifier(t.Context(), must(hub.NewClient(hub.Options{}).Fetch(t.Context(), mnli, "")), engine.Int8))
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func TestBARTAgreesWithTransformersOnDev(t *testing.T) {
	pairs := devSample(t, 300)
	agreement := askTransformers(t, pairs).agreement(must(openMNLI(t).Classify(t.Context(), pairs)))
	if t.Logf("%.1f%% agree", agreement); agreement < 99 {
		t.Fail()
	}
}

// BenchmarkClassify leaves loading out on both sides.
func BenchmarkClassify(b *testing.B) {
	pairs, c := devSample(b, 60), openMNLI(b)
	verdicts := must(c.Classify(b.Context(), pairs))
	for b.Loop() {
		must(c.Classify(b.Context(), pairs))
	}
	seconds, peer := b.Elapsed().Seconds()/float64(b.N), askTransformers(b, pairs)
	b.ReportMetric(float64(len(pairs))/seconds, "pairs/s")
	b.ReportMetric(float64(len(pairs))/peer.Seconds, "transformers-pairs/s")
	b.ReportMetric(peer.Seconds/seconds, "times-as-fast")
	b.ReportMetric(peer.agreement(verdicts), "%-agree")
}
