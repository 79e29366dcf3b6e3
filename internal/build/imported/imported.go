// Package imported lines someone else's translation up with its source, and keeps it in an
// output folder.
package imported

import (
	"fmt"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/dataset"
	"xinfotabs/langs/glossary"
)

// A Segment is what a translation has in the place of one of the source's.
type Segment struct {
	ID     string `json:"id"`
	Source string `json:"source"`
	// Translation is nil if there is none.
	Translation *string `json:"translation"`
	// Misaligned says why the place is only a guess, if it is.
	Misaligned string `json:"misaligned,omitempty"`
}

// A Translation holds segments by id.
type Translation map[string]Segment

// Align finds each of the source's segments in a translation.
func Align(source, translation dataset.Dataset, keys *glossary.Glossary) Translation {
	segments := source.Segments()
	aligned := make(Translation, len(segments))
	// A table's cells follow its title.
	tables := iter.Map(segments, func(s *dataset.Segment) []Segment {
		if s.Kind != dataset.Title {
			return nil
		}
		own := source.Tables[s.TableID]
		theirs, found := translation.Tables[s.TableID]
		if !found {
			return make([]Segment, 1+len(own.Cells))
		}
		cells := alignTable(own, theirs)
		doubtOrder(cells, own, theirs, keys)
		return cells
	})
	var cells []Segment
	for i, s := range segments {
		var segment Segment
		if s.Kind == dataset.Title {
			cells = tables[i]
		}
		if s.Kind != dataset.Hypothesis {
			segment, cells = cells[0], cells[1:]
		}
		segment.ID, segment.Source = s.ID, s.Text
		aligned[s.ID] = segment
	}
	aligned.addHypotheses(source, translation)
	return aligned
}

// addHypotheses pairs them by id, which is their place among their table's.
func (t Translation) addHypotheses(source, translation dataset.Dataset) {
	type group struct{ split, table string }
	theirs, surplus := map[string]*dataset.Example{}, map[group]int{}
	for _, split := range translation.Splits {
		for i, example := range split.Examples {
			theirs[example.ID] = &split.Examples[i]
			surplus[group{split.Name, example.TableID}]++
		}
	}
	for _, split := range source.Splits {
		for _, example := range split.Examples {
			surplus[group{split.Name, example.TableID}]--
		}
		for _, example := range split.Examples {
			other, segment := theirs[example.ID], t[example.ID]
			switch {
			case other == nil:
				continue
			case surplus[group{split.Name, example.TableID}] != 0:
				segment.Misaligned = "its table has another number of hypotheses in the translation"
			case strings.TrimSpace(other.Label) != strings.TrimSpace(example.Label):
				segment.Misaligned = fmt.Sprintf("the translation has the label %q", other.Label)
			}
			segment.Translation = &other.Hypothesis
			t[example.ID] = segment
		}
	}
}
