package server

import (
	"math/rand/v2"
	"slices"
	"testing"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/layouts"
	"xinfotabs/internal/testenv"
)

// The published hypotheses come nine to a table, and so are much alike. Run with -v for the figures.
func TestMisfitsOnRealTranslations(t *testing.T) {
	hypotheses := func(tag string) (batches [][]string) {
		data, err := layouts.Read(testenv.Corpora(t, "xinfotabs-2022", tag), dataset.Options{}, "dev")
		if err != nil {
			t.Fatal(err)
		}
		var texts []string
		for _, example := range data.Splits[0].Examples {
			texts = append(texts, example.Hypothesis)
		}
		return slices.Collect(slices.Chunk(texts[:1792], 32))
	}
	sources, random := hypotheses("en"), rand.New(rand.NewPCG(1, 2))
	for _, tag := range []string{"de", "es", "ru", "zh", "hi"} {
		const swaps = 10
		again, caught := 0, 0
		for n, replies := range hypotheses(tag) {
			again += len(slices.Concat(secondCalls(len(replies), misfits(sources[n], replies), false)...))
			if len(misfits(sources[n], slices.Concat(replies[1:], replies[:1]))) == 0 {
				t.Errorf("%s: a shift of batch %d is not seen", tag, n)
			}
			for range swaps {
				swapped, at := slices.Clone(replies), random.Perm(len(replies))[:2]
				swapped[at[0]], swapped[at[1]] = swapped[at[1]], swapped[at[0]]
				if doubts := misfits(sources[n], swapped); slices.Contains(doubts, at[0]) || slices.Contains(doubts, at[1]) {
					caught++
				}
			}
		}
		extra, seen := 100*float64(again)/1792, 100*float64(caught)/float64(swaps*len(sources))
		if t.Logf("%s: %.1f%% of sound replies are asked again, and %.0f%% of swaps are seen", tag, extra, seen); extra > 3 || seen < 40 {
			t.Fail()
		}
	}
}
