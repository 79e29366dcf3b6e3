package brief

import (
	"strings"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/dataset"
	"xinfotabs/langs"
	"xinfotabs/langs/numeral"
	"xinfotabs/linearize"
	"xinfotabs/linearize/source"
)

// A Text is a segment as it was meant.
type Text struct {
	source.Reading
	Kind dataset.Kind
	// Topic and Key are a cell's frame, as read. Only a value has a Key.
	Topic, Key string
	Table      *Table
	// Examples are some of the values that a key has under its topic.
	Examples []string
	// items are a value's, found once for all languages.
	items []linearize.Span
}

// A Reader reads the segments of a dataset. It goes by all of the dataset, whichever segments it
// is given, so that adding a split changes no Text.
type Reader struct {
	from       langs.Language
	tables     map[string]dataset.Table
	hypotheses map[string][]string
	examples   map[heading][]string
}

// mostContext is how many of a table's cells, and of its hypotheses, help to read each of its
// texts. It keeps the work on a large table linear.
const mostContext = 500

// NewReader surveys a dataset.
func NewReader(data dataset.Dataset, from langs.Language) *Reader {
	r := &Reader{from: from, tables: data.Tables, hypotheses: map[string][]string{}, examples: map[heading][]string{}}
	for _, segment := range data.Segments() {
		if id := segment.TableID; segment.Kind == dataset.Hypothesis && len(r.hypotheses[id]) < mostContext {
			r.hypotheses[id] = append(r.hypotheses[id], segment.Text)
		} else if segment.Kind == dataset.Value {
			addExample(r.examples, segment, from)
		}
	}
	return r
}

// Read gives the Text of each segment. A table's key must come before its values.
func (r *Reader) Read(segments []dataset.Segment) []Text {
	var tables [][]int
	numbers := map[string]int{}
	for i, segment := range segments {
		n, seen := numbers[segment.TableID]
		if !seen {
			n, numbers[segment.TableID], tables = len(tables), len(tables), append(tables, nil)
		}
		tables[n] = append(tables[n], i)
	}
	texts := make([]Text, len(segments))
	iter.ForEach(tables, func(places *[]int) { r.readTable(segments, *places, texts) })
	return texts
}

func (r *Reader) readTable(segments []dataset.Segment, places []int, texts []Text) {
	given := r.tables[segments[places[0]].TableID]
	cells := []string{given.Title}
	for _, cell := range given.Cells[:min(len(given.Cells), mostContext)] {
		cells = append(cells, cell.Text)
	}
	table, keys := newTable(given, cells, r.hypotheses[given.ID], r.from), map[string]string{}
	for _, i := range places {
		segment := segments[i]
		in := source.Context{From: r.from, Key: segment.Key, Title: given.Title, Table: cells, Hypothesis: segment.Kind == dataset.Hypothesis}
		texts[i] = Text{Reading: read(segment.Text, in), Kind: segment.Kind, Table: table}
		if segment.Topic != "" {
			texts[i].Topic = table.Topic
		}
		switch segment.Kind {
		case dataset.Title:
			if !table.captioned {
				texts[i].Text = table.Title
			}
		case dataset.Key:
			keys[segment.Text] = texts[i].Text
			texts[i].Examples = r.examples[heading{segment.Topic, strings.TrimSpace(segment.Text)}]
		case dataset.Value:
			texts[i].Key, texts[i].items = keys[segment.Key], findItems(texts[i].Text, r.from)
		}
	}
}

// ReadLine gives the Text of a line that has no table.
func ReadLine(line string, from langs.Language) Text {
	return Text{Reading: read(line, source.Context{From: from}), Kind: dataset.Hypothesis, Table: &Table{}}
}

func read(text string, in source.Context) source.Reading {
	reading := source.Read(text, in)
	if reading.Text = strings.TrimSpace(reading.Text); !reading.Copy {
		// A title that reads as a number, such as "The 1600s", is a name all the same.
		if clear := numeral.Clarify(reading.Text, in.From); strings.Contains(clear, in.Title) == strings.Contains(reading.Text, in.Title) {
			reading.Text = clear
		}
	}
	return reading
}

// taggable tells whether the text's names are to be found. Keys hold none, and a title is one.
func (t Text) taggable() bool {
	return (t.Kind == dataset.Value || t.prose()) && !t.Copy && linearize.Translatable(t.Text)
}

// prose is a hypothesis or a caption.
func (t Text) prose() bool {
	return t.Kind == dataset.Hypothesis || t.Kind == dataset.Title && t.Table.captioned
}

// ToTag lists the distinct texts whose names are to be found.
func ToTag(lists ...[]Text) (distinct []string) {
	listed := map[string]bool{}
	for _, texts := range lists {
		for _, t := range texts {
			if !listed[t.Text] && t.taggable() {
				listed[t.Text], distinct = true, append(distinct, t.Text)
			}
		}
	}
	return distinct
}
