// Package imported lines someone else's translation up with its source, and keeps it in an
// output folder.
package imported

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/textfile"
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
	examples, counts := map[string]dataset.Example{}, map[[2]string]int{}
	for _, split := range translation.Splits {
		for _, example := range split.Examples {
			examples[example.ID] = example
			counts[[2]string{split.Name, example.TableID}]++
		}
	}
	for _, split := range source.Splits {
		for _, example := range split.Examples {
			counts[[2]string{split.Name, example.TableID}]--
		}
	}

	aligned := Translation{}
	var cells []Segment // What is left of the table that is being gone through.
	for _, s := range source.Segments() {
		if s.Kind == dataset.Title {
			cells = make([]Segment, 1+len(source.Tables[s.TableID].Cells))
			if table, found := translation.Tables[s.TableID]; found {
				cells = alignTable(source.Tables[s.TableID], table)
				doubtOrder(cells, source.Tables[s.TableID], table, keys)
			}
		}
		var segment Segment
		if s.Kind != dataset.Hypothesis {
			segment, cells = cells[0], cells[1:]
		}
		segment.ID, segment.Source = s.ID, s.Text
		aligned[s.ID] = segment
	}
	for _, split := range source.Splits {
		for _, example := range split.Examples {
			other, found := examples[example.ID]
			segment := aligned[example.ID]
			switch {
			case !found:
				continue
			case counts[[2]string{split.Name, example.TableID}] != 0:
				segment.Misaligned = "its table has another number of hypotheses in the translation"
			case strings.TrimSpace(other.Label) != strings.TrimSpace(example.Label):
				segment.Misaligned = fmt.Sprintf("the translation has the label %q", other.Label)
			}
			segment.Translation = &other.Hypothesis
			aligned[example.ID] = segment
		}
	}
	return aligned
}

// The manifest's format version covers this file too.
func path(dir, tag string) string { return filepath.Join(dir, tag, "imported.jsonl") }

// Write keeps a translation in an output folder, a line for each segment.
func (t Translation) Write(dir, tag string) error {
	return atomicfile.Write(path(dir, tag), func(w io.Writer) (err error) {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		for _, id := range slices.Sorted(maps.Keys(t)) {
			if err := encoder.Encode(t[id]); err != nil {
				return err
			}
		}
		return nil
	})
}

// Read gives what Write kept. If there is nothing, the error is an fs.ErrNotExist.
func Read(dir, tag string) (Translation, error) {
	text, err := textfile.Read(path(dir, tag))
	if err != nil {
		return nil, err
	}
	t := Translation{}
	for i, line := range textfile.Lines(text) {
		var segment Segment
		if strings.TrimSpace(line) == "" {
			continue
		}
		if err := json.Unmarshal([]byte(line), &segment); err != nil {
			return nil, fmt.Errorf("%s, line %d: %w; restore the file, or remove it and import the language again", path(dir, tag), i+1, err)
		}
		t[segment.ID] = segment
	}
	return t, nil
}
