package export

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"xinfotabs/internal/build"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
)

// keepSafe keeps the examples that all the languages have, with a risk within the limit.
func (j *job) keepSafe(results io.Writer) error {
	source, safe := j.languages[0].Data, ids(j.languages[0].Data)
	var tags []string
	for _, language := range j.languages[1:] {
		verdicts, own := output.Judge(language.Segments), ids(language.Data)
		maps.DeleteFunc(safe, func(id string, example dataset.Example) bool {
			_, has := own[id]
			risk := verdicts.Risk(example)
			return !has || risk == nil || *risk > *j.MaxRisk
		})
		tags = append(tags, language.Tag)
	}
	if err := printLabels(results, source, safe); err != nil {
		return err
	}
	if len(subset(source, safe).Splits) == 0 {
		return fmt.Errorf("%w: no example is within --max-risk %g in all of %v, so nothing was written", build.ErrRisk, *j.MaxRisk, tags)
	}
	for i := range j.languages {
		j.languages[i].Data = subset(j.languages[i].Data, safe)
	}
	return nil
}

// ids indexes the examples, and the tables as examples that have their ids.
func ids(data dataset.Dataset) map[string]dataset.Example {
	all := map[string]dataset.Example{}
	for _, split := range data.Splits {
		for _, id := range split.TableIDs() {
			all[id] = dataset.Example{ID: id, TableID: id}
		}
		for _, example := range split.Examples {
			all[example.ID] = example
		}
	}
	return all
}

// subset keeps some examples and listed tables, and the splits that have any.
func subset(data dataset.Dataset, keep map[string]dataset.Example) dataset.Dataset {
	kept := data
	kept.Splits = nil
	for _, split := range data.Splits {
		split.Examples = slices.DeleteFunc(slices.Clone(split.Examples), func(e dataset.Example) bool { return keep[e.ID].ID == "" })
		split.Tables = slices.DeleteFunc(slices.Clone(split.Tables), func(id string) bool { return keep[id].ID == "" })
		if len(split.Examples)+len(split.Tables) > 0 {
			kept.Splits = append(kept.Splits, split)
		}
	}
	return kept.Pruned()
}

// printLabels shows what is left of each label, as a filter can tilt their balance.
func printLabels(w io.Writer, data dataset.Dataset, keep map[string]dataset.Example) error {
	lines := []string{"split\tlabel\tkept\tof"}
	for _, split := range data.Splits {
		kept, all := map[string]int{}, map[string]int{}
		for _, example := range split.Examples {
			if all[example.Label]++; keep[example.ID].ID != "" {
				kept[example.Label]++
			}
		}
		for _, label := range slices.Sorted(maps.Keys(all)) {
			lines = append(lines, fmt.Sprintf("%s\t%s\t%d\t%d", split.Name, strings.Join(strings.Fields(label), " "), kept[label], all[label]))
		}
	}
	return output.PrintTables(w, lines, nil)
}

// segmentsOf gives the segments of the examples and tables that a language still has.
func segmentsOf(data dataset.Dataset, segments []output.Segment) []output.Segment {
	has := ids(data)
	return slices.DeleteFunc(slices.Clone(segments), func(s output.Segment) bool {
		if s.Kind == dataset.Hypothesis {
			return has[dataset.ExampleID(s.ID)].ID == ""
		}
		return has[s.TableID].ID == ""
	})
}
