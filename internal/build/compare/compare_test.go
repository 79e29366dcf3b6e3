package compare

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"xinfotabs/internal/dataset"
	"xinfotabs/quality"
)

func TestTheIntervalCoversTheTrueGapAtItsStatedRate(t *testing.T) {
	random, covered := rand.New(rand.NewPCG(1, 2)), 0
	const trials, gap = 200, 0.02
	for range trials {
		var a, b []float64
		var tables []string
		for table := range 40 {
			shared := 0.1 * random.NormFloat64() // A table's segments err together.
			for range 5 {
				level := random.Float64()
				a, b, tables = append(a, level+gap+shared), append(b, level), append(tables, fmt.Sprint(table))
			}
		}
		if low, high := interval(a, b, tables); low < gap && gap < high {
			covered++
		}
	}
	if covered < 0.9*trials || covered > 0.99*trials {
		t.Errorf("%d of %d intervals cover it", covered, trials)
	}
}

func TestEachCategoryGivesItsMostTypicalTables(t *testing.T) {
	data := dataset.Dataset{Tables: map[string]dataset.Table{}}
	for id, table := range map[string][]string{
		"T1": {"Person", "Born", "Hobby"}, "T2": {"Person", "Born", "Died"}, "T3": {"Person", "Died", "Shoe size", "Pet"}, "T4": {"City", "Mayor"},
	} {
		var rows []dataset.Row
		for _, key := range table[1:] {
			rows = append(rows, dataset.Row{Key: key})
		}
		data.Tables[id] = dataset.Table{ID: id, Category: table[0], Cells: dataset.Infobox(rows)}
	}
	if got := slices.Sorted(maps.Keys(typicalTables(data, 0.1))); !slices.Equal(got, []string{"T2", "T4"}) {
		t.Errorf("got %v", got)
	}
}

// topics embeds a text by its one letter, and counts the texts.
type topics struct {
	quality.Embedder
	embedded int
}

func (e *topics) Embed(_ context.Context, texts []string) (vectors [][]float32, _ error) {
	for _, text := range texts {
		vectors = append(vectors, map[string][]float32{"a": {1, 0}, "b": {0, 1}}[text])
	}
	e.embedded += len(texts)
	return vectors, nil
}

func TestALargeDatasetIsSampledEvenlyWithBoundedWork(t *testing.T) {
	for _, c := range []struct {
		total    int
		share    float64
		embedded int
	}{{1000, 0.1, 1000}, {1000, 1, 0}, {100_000, 0.1, mostClustered}, {100_000, 0.5, 0}} {
		hypotheses := make([]dataset.Segment, c.total)
		for i := range hypotheses {
			hypotheses[i] = dataset.Segment{ID: fmt.Sprint(i), Text: "a"}
			if i >= c.total*4/5 {
				hypotheses[i].Text = "b"
			}
		}
		var embedder topics
		taken, err := acrossTopics(t.Context(), hypotheses, c.share, &embedder)
		ids, late := map[string]bool{}, 0.0
		for _, hypothesis := range taken {
			if ids[hypothesis.ID] = true; hypothesis.Text == "b" {
				late += 1 / float64(len(taken))
			}
		}
		extra := len(ids) - portion(c.total, c.share)
		if err != nil || embedder.embedded != c.embedded || extra < 0 || extra > mostClusters || late < 0.19 || late > 0.21 {
			t.Errorf("%+v: took %d, %.3f of them from the last fifth, and embedded %d: %v", c, len(ids), late, embedder.embedded, err)
		}
	}
}
