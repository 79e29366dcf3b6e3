package premise

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/dataset"
)

// A Sentence is a pattern with one language's texts for its gaps.
type Sentence struct {
	Pattern
	Subject string
	Row     dataset.Row
}

// ID names the sentence's translation. It covers the texts that the pattern says in its own
// words, so that once one of them is corrected the old wording is no longer found.
func (s Sentence) ID() string {
	id := s.Text
	if !strings.Contains(s.Text, KeyGap) && s.Row.Key != "" {
		id += " | " + squeezed(s.Row.Key)
	}
	if !strings.Contains(s.Text, ValuesGap) && len(s.Row.Values) > 0 {
		id += " | " + strings.Join(filled(s.Row.Values), " | ")
	}
	return id
}

// An outline is all that a table's premises may say.
type outline struct {
	opening Sentence
	// rows has one sentence for each row of an infobox, or one for each cell in a relational table's row.
	rows [][]Sentence
	// definitions has an entry for each of the table's Rows.
	definitions []Sentence
}

// lines gives the rows that may be kept or removed: an infobox's as they are, and a relational table's across its columns.
func lines(table dataset.Table) (lines [][]dataset.Row) {
	for _, row := range table.Rows() {
		if !table.Relational {
			lines = append(lines, []dataset.Row{row})
			continue
		}
		for n, value := range row.Values {
			if n == len(lines) {
				lines = append(lines, nil)
			}
			lines[n] = append(lines[n], dataset.Row{Key: row.Key, Values: []string{value}})
		}
	}
	return lines
}

// outline chooses patterns by the source's table, and takes texts from the language's own.
func (n Notes) outline(form Form, source, own dataset.Table) (o outline) {
	o.opening = Sentence{Pattern: openingPattern(form.Name, source), Subject: own.Title}
	sourceLines := lines(source)
	for r, line := range lines(own) {
		subject := own.Title
		if own.Relational {
			subject = strconv.Itoa(r + 1)
		}
		sentences := make([]Sentence, len(line))
		for c, row := range line {
			sentences[c] = Sentence{rowPattern(form.Name, source, sourceLines[r][c]), subject, row}
		}
		o.rows = append(o.rows, sentences)
	}
	if !form.Definitions {
		return o
	}
	ownRows := own.Rows()
	for r, row := range source.Rows() {
		text := n.Definitions[DefinitionKey(source.ID, r, row.Key)]
		o.definitions = append(o.definitions, Sentence{Pattern: Pattern{Text: text}, Row: dataset.Row{Key: ownRows[r].Key}})
	}
	return o
}

// Sayable lists every sentence that a language's premises may need, with repeats.
func (n Notes) Sayable(form Form, source, own dataset.Dataset) []Sentence {
	return slices.Concat(iter.Map(TableIDs(own), func(id *string) []Sentence {
		o := n.outline(form, source.Tables[*id], own.Tables[*id])
		return slices.DeleteFunc(slices.Concat(append(o.rows, o.definitions, []Sentence{o.opening})...), func(s Sentence) bool { return s.Text == "" })
	})...)
}

// TableIDs names, in order, the tables that have an example.
func TableIDs(data dataset.Dataset) (ids []string) {
	for _, split := range data.Splits {
		for _, example := range split.Examples {
			ids = append(ids, example.TableID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
