package compare

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"xinfotabs/internal/dataset"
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
