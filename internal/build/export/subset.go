package export

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"sync"

	"xinfotabs/internal/build"
	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
)

// findSafe finds the examples that all the languages have, with a risk within the limit.
func (j *job) findSafe(ctx context.Context) ([]LabelCount, error) {
	var source dataset.Dataset
	var narrowing sync.Mutex
	j.safe = ids(j.folder.Input)
	err := j.folder.Each(ctx, j.tags, func(language corrections.Language) error {
		if j.index(language) == 0 {
			source = language.Data
			return nil
		}
		verdicts, within := output.Judge(language.Segments), map[string]bool{}
		for example := range parts(language.Data) {
			risk := verdicts.Risk(example)
			within[example.ID] = risk != nil && *risk <= *j.MaxRisk
		}
		narrowing.Lock()
		defer narrowing.Unlock()
		maps.DeleteFunc(j.safe, func(id string, _ bool) bool { return !within[id] })
		return nil
	})
	if err == nil && len(subset(source, j.safe).Splits) == 0 {
		err = fmt.Errorf("%w: no example is within --max-risk %g in all of %v, so nothing was written", build.ErrRisk, *j.MaxRisk, j.tags[1:])
	}
	return countLabels(source, j.safe), err
}

// parts gives the examples, and the tables as examples that have their ids.
func parts(data dataset.Dataset) iter.Seq[dataset.Example] {
	return func(yield func(dataset.Example) bool) {
		for _, split := range data.Splits {
			for _, id := range split.TableIDs() {
				if !yield(dataset.Example{ID: id, TableID: id}) {
					return
				}
			}
			for _, example := range split.Examples {
				if !yield(example) {
					return
				}
			}
		}
	}
}

func ids(data dataset.Dataset) map[string]bool {
	all := map[string]bool{}
	for part := range parts(data) {
		all[part.ID] = true
	}
	return all
}

// subset keeps some examples and listed tables, and the splits that have any.
func subset(data dataset.Dataset, keep map[string]bool) dataset.Dataset {
	kept := data
	kept.Splits = nil
	for _, split := range data.Splits {
		split.Examples = slices.DeleteFunc(slices.Clone(split.Examples), func(e dataset.Example) bool { return !keep[e.ID] })
		split.Tables = slices.DeleteFunc(slices.Clone(split.Tables), func(id string) bool { return !keep[id] })
		if len(split.Examples)+len(split.Tables) > 0 {
			kept.Splits = append(kept.Splits, split)
		}
	}
	return kept
}

// segmentsOf keeps, in place, the segments of the examples and tables that a language still has.
func segmentsOf(data dataset.Dataset, segments []output.Segment) []output.Segment {
	has := ids(data)
	return slices.DeleteFunc(segments, func(s output.Segment) bool {
		if s.Kind == dataset.Hypothesis {
			return !has[dataset.ExampleID(s.ID)]
		}
		return !has[s.TableID]
	})
}
