package dataset

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// A Kind is the part that a segment plays.
type Kind string

// The kinds, as the kind column spells them. A caption is a Title, and a column's header a Key. A legend
// or a table's translated extra is a Value, and an example's translated extra a Hypothesis.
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
	// Topic and Key are a cell's frame: its table's Topic, and the text of a value's header. Either may be empty.
	Topic, Key string
}

// extraMark joins the id of an example or a table to the name of a translated column.
const extraMark = ":@"

// ExampleID gives the id of the example that a segment of kind Hypothesis belongs to.
func ExampleID(segmentID string) string {
	if at := strings.LastIndexByte(segmentID, ':'); at >= 0 && strings.HasPrefix(segmentID[at:], extraMark) {
		return segmentID[:at]
	}
	return segmentID
}

// Segments lists every text in input order: for each split, its tables and then its hypotheses. A table
// starts with its title, even if that is empty, and is listed once however many splits share it.
func (d Dataset) Segments() []Segment {
	count := 0
	for _, split := range d.Splits {
		count += len(split.Examples)
		for _, id := range split.TableIDs() {
			count += 1 + len(d.Tables[id].Cells)
		}
	}
	segments := make([]Segment, 0, count)
	d.EachSegment(func(segment Segment) { segments = append(segments, segment) })
	return segments
}

// EachSegment visits the Segments without holding them.
func (d Dataset) EachSegment(visit func(Segment)) {
	d.walk(false, func(segment Segment) string {
		visit(segment)
		return segment.Text
	})
}

// WithTexts gives a dataset of the same shape, in which each segment has the text that replace
// gives for it. It calls replace in the order of Segments.
func (d Dataset) WithTexts(replace func(Segment) string) Dataset { return d.walk(true, replace) }

// walk copies the dataset only if it is to keep what visit gives.
func (d Dataset) walk(keep bool, visit func(Segment) string) Dataset {
	result := d
	result.Splits, result.Tables = nil, make(map[string]Table, len(d.Tables))
	for _, split := range d.Splits {
		for _, id := range split.TableIDs() {
			if _, done := result.Tables[id]; !done {
				result.Tables[id] = d.Tables[id].walk(d.TableColumns, keep, visit)
			}
		}
		if keep {
			split.Examples = slices.Clone(split.Examples)
		}
		extras := split.Columns.Extras()
		for i, example := range split.Examples {
			segment := Segment{ID: example.ID, Kind: Hypothesis, TableID: example.TableID, Text: example.Hypothesis}
			example.Hypothesis = visit(segment)
			if example.Extra = walkExtras(extras, example.Extra, segment, visit); keep {
				split.Examples[i] = example
			}
		}
		result.Splits = append(result.Splits, split)
	}
	return result
}

func (t Table) walk(extras Columns, keep bool, visit func(Segment) string) Table {
	result, topic := t, t.Topic()
	result.Title = visit(Segment{ID: t.ID + ":title", Kind: Title, TableID: t.ID, Text: t.Title})
	if keep {
		result.Cells = slices.Clone(t.Cells)
	}
	for i, cell := range t.Cells {
		if cell.Kept {
			continue
		}
		id := t.ID + ":r" + strconv.Itoa(cell.Row) + "c" + strconv.Itoa(cell.Column)
		segment := Segment{ID: id, Kind: Value, TableID: t.ID, Text: cell.Text, Topic: topic}
		if t.IsKey(cell) {
			segment.Kind = Key
		} else if cell.Header != NoHeader {
			segment.Key = t.Cells[cell.Header].Text
		}
		if text := visit(segment); keep {
			result.Cells[i].Text = text
		}
	}
	if t.Legend != "" {
		result.Legend = visit(Segment{ID: t.ID + ":legend", Kind: Value, TableID: t.ID, Text: t.Legend})
	}
	result.Extra = walkExtras(extras, t.Extra, Segment{ID: t.ID, Kind: Value, TableID: t.ID}, visit)
	return result
}

func walkExtras(columns Columns, data []Datum, owner Segment, visit func(Segment) string) []Datum {
	for i, column := range columns {
		if !column.Translated || data[i].Null {
			continue
		}
		segment := owner
		segment.ID, segment.Text = owner.ID+extraMark+url.QueryEscape(column.Name), data[i].Text
		if text := visit(segment); text != segment.Text {
			data = slices.Clone(data)
			data[i].Text = text
		}
	}
	return data
}
