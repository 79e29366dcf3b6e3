// Package brief settles what a translation must hold before any model sees its text: how each
// name and term reads, alike in a table and in its hypotheses.
package brief

import (
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/langs"
	"xinfotabs/langs/numeral"
	"xinfotabs/langs/usage"
	"xinfotabs/linearize"
	"xinfotabs/linearize/source"
)

// A Table is a table and its hypotheses as they were meant. It serves every target language.
type Table struct {
	Category string
	// Title is as read, and subject holds the forms by which a text may name it.
	Title   string
	subject []string
	// common is set if the title is ordinary words, which are translated, and no name.
	common bool
	female bool
}

// A Text is a segment as it was meant.
type Text struct {
	source.Reading
	Kind dataset.Kind
	// Key is a value's, as read.
	Key   string
	Table *Table
	// Examples are some of the values that a key has in its category.
	Examples []string
}

// Read gives the Text of each segment. It goes by all of the dataset, whichever splits the
// segments are from, so that adding a split changes no Text.
func Read(data dataset.Dataset, segments []dataset.Segment, from langs.Language) []Text {
	cells, hypotheses, examples := map[string][]string{}, map[string][]string{}, map[heading][]string{}
	for _, segment := range data.Segments() {
		if segment.Kind == dataset.Hypothesis {
			hypotheses[segment.TableID] = append(hypotheses[segment.TableID], segment.Text)
			continue
		}
		if cells[segment.TableID] = append(cells[segment.TableID], segment.Text); segment.Kind == dataset.Value {
			addExample(examples, data.Tables[segment.TableID].Category, segment, from)
		}
	}
	tables := map[string]*Table{}
	texts := make([]Text, len(segments))
	keys := map[[2]string]string{} // By table and source. A key comes before its values.
	for i, segment := range segments {
		id := segment.TableID
		if tables[id] == nil {
			tables[id] = readTable(data.Tables[id], cells[id], hypotheses[id], from)
		}
		in := source.Context{From: from, Key: segment.Key, Title: data.Tables[id].Title, Table: cells[id], Hypothesis: segment.Kind == dataset.Hypothesis}
		texts[i] = Text{Reading: read(segment.Text, in), Kind: segment.Kind, Table: tables[id]}
		switch segment.Kind {
		case dataset.Title:
			texts[i].Text = tables[id].Title
		case dataset.Key:
			keys[[2]string{id, segment.Text}] = texts[i].Text
			texts[i].Examples = examples[heading{tables[id].Category, strings.TrimSpace(segment.Text)}]
		case dataset.Value:
			texts[i].Key = keys[[2]string{id, segment.Key}]
		}
	}
	return texts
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

func readTable(table dataset.Table, cells, hypotheses []string, from langs.Language) *Table {
	title := source.Read(table.Title, source.Context{From: from, Title: table.Title, Table: cells}).Text
	t := &Table{Category: table.Category, Title: strings.TrimSpace(title)}
	t.subject = source.Subject(table.Title, slices.Concat(cells, hypotheses))
	t.female, _ = source.Female(cells, hypotheses)

	// Careless writers leave a name without its capital now and then, but not most of the time.
	lower, capital := 0, 0
	for _, hypothesis := range hypotheses {
		for _, at := range source.Mentions(hypothesis, []string{t.Title}) {
			if mention := hypothesis[at.Start:at.End]; mention == strings.ToLower(mention) {
				lower++
			} else if linearize.Translatable(hypothesis[:at.Start]) {
				capital++
			}
		}
	}
	t.common = lower > capital && t.Title == sentenceCase(t.Title) && t.Title != strings.ToLower(t.Title) || describes(t.Title, from)
	return t
}

// describes finds a title that is a phrase and no name: Men's road race at the Games.
func describes(title string, from langs.Language) bool {
	for joiner := range usage.Of(from).Joiners {
		if opening, _, found := strings.Cut(title, " "+joiner+" "); found && strings.Contains(opening, " ") && opening == sentenceCase(opening) {
			return true
		}
	}
	return false
}

// sentenceCase leaves a capital only on the first letter.
func sentenceCase(text string) string {
	for i := range text {
		if i > 0 {
			return text[:i] + strings.ToLower(text[i:])
		}
	}
	return text
}

// taggable tells whether the text's names are to be found. Keys hold none, and a title is one.
func (t Text) taggable() bool {
	return (t.Kind == dataset.Value || t.Kind == dataset.Hypothesis) && !t.Copy && linearize.Translatable(t.Text)
}

// ToTag lists the distinct texts whose names are to be found.
func ToTag(texts []Text) (distinct []string) {
	listed := map[string]bool{}
	for _, t := range texts {
		if t.taggable() && !listed[t.Text] {
			listed[t.Text], distinct = true, append(distinct, t.Text)
		}
	}
	return distinct
}
