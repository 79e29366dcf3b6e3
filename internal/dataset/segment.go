package dataset

import (
	"fmt"
	"slices"
)

// A Kind is the part that a segment plays.
type Kind string

// The kinds, as the kind column spells them.
const (
	Title      Kind = "title"
	Key        Kind = "key"
	Value      Kind = "value"
	Hypothesis Kind = "hypothesis"
)

// A Segment is one occurrence of a text, with what surrounds it.
type Segment struct {
	// ID comes from position, so it is the same in every language.
	ID      string
	Kind    Kind
	TableID string
	Text    string
	// Key is the text of a value's header.
	Key string
}

// Segments lists every text in input order: for each split, its tables and then its hypotheses.
// A table that several splits share is listed once.
func (d Dataset) Segments() []Segment {
	var segments []Segment
	d.WithTexts(func(segment Segment) string {
		segments = append(segments, segment)
		return segment.Text
	})
	return segments
}

// WithTexts gives a dataset of the same shape, in which each segment has the text that replace
// gives for it. It calls replace in the order of Segments.
func (d Dataset) WithTexts(replace func(Segment) string) Dataset {
	result := Dataset{Tables: make(map[string]Table, len(d.Tables))}
	for _, split := range d.Splits {
		for _, id := range split.TableIDs() {
			if _, done := result.Tables[id]; !done {
				result.Tables[id] = d.Tables[id].withTexts(replace)
			}
		}
		split.Examples = slices.Clone(split.Examples)
		for i, example := range split.Examples {
			split.Examples[i].Hypothesis = replace(Segment{ID: example.ID, Kind: Hypothesis, TableID: example.TableID, Text: example.Hypothesis})
		}
		result.Splits = append(result.Splits, split)
	}
	return result
}

func (t Table) withTexts(replace func(Segment) string) Table {
	result := t
	result.Title = replace(Segment{ID: t.ID + ":title", Kind: Title, TableID: t.ID, Text: t.Title})
	result.Cells = slices.Clone(t.Cells)
	for i, cell := range t.Cells {
		segment := Segment{ID: fmt.Sprintf("%s:r%dc%d", t.ID, cell.Row, cell.Column), Kind: Key, TableID: t.ID, Text: cell.Text}
		if cell.Header != NoHeader {
			segment.Kind, segment.Key = Value, t.Cells[cell.Header].Text
		}
		result.Cells[i].Text = replace(segment)
	}
	return result
}
