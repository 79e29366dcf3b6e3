package export

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
)

// safeExamples gives the ids of the examples that all the languages have, with a risk within the limit.
func safeExamples(dir string, source dataset.Dataset, tags []string, limit float64) (map[string]bool, error) {
	safe := map[string]bool{}
	for _, split := range source.Splits {
		for _, example := range split.Examples {
			safe[example.ID] = true
		}
	}
	for _, tag := range tags {
		segments, err := output.ReadSegments(dir, tag)
		if err != nil {
			return nil, err
		}
		verdicts := output.Judge(segments)
		for _, split := range source.Splits {
			for _, example := range split.Examples {
				if risk := verdicts.Risk(example); risk == nil || *risk > limit {
					delete(safe, example.ID)
				}
			}
		}
	}
	return safe, nil
}

// subset keeps some examples, and the splits and tables that have any.
func subset(data dataset.Dataset, ids map[string]bool) dataset.Dataset {
	kept := dataset.Dataset{Tables: map[string]dataset.Table{}}
	for _, split := range data.Splits {
		split.Examples = slices.DeleteFunc(slices.Clone(split.Examples), func(e dataset.Example) bool { return !ids[e.ID] })
		for _, id := range split.TableIDs() {
			kept.Tables[id] = data.Tables[id]
		}
		if len(split.Examples) > 0 {
			kept.Splits = append(kept.Splits, split)
		}
	}
	return kept
}

// printLabels shows what is left of each label, as a filter can tilt their balance.
func printLabels(w io.Writer, data dataset.Dataset, ids map[string]bool) error {
	lines := []string{"split\tlabel\tkept\tof"}
	for _, split := range data.Splits {
		kept, all := map[string]int{}, map[string]int{}
		for _, example := range split.Examples {
			if all[example.Label]++; ids[example.ID] {
				kept[example.Label]++
			}
		}
		for _, label := range slices.Sorted(maps.Keys(all)) {
			lines = append(lines, fmt.Sprintf("%s\t%s\t%d\t%d", split.Name, strings.Join(strings.Fields(label), " "), kept[label], all[label]))
		}
	}
	return output.PrintTables(w, lines, nil)
}
