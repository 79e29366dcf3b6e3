// Package perturbed keeps counterfactual copies of tables, with people's edits to them, and gives
// them as a dataset in which no example has a label that may have ceased to hold.
package perturbed

import (
	"slices"

	"xinfotabs/internal/dataset"
)

// A Family is a table with its counterfactual copies.
type Family struct {
	Category string `json:"category,omitempty"`
	// Splits are those that have the table.
	Splits   []string `json:"splits"`
	Original Copy     `json:"original"`
	Copies   []Copy   `json:"copies"`
}

// A Copy is an infobox with its hypotheses.
type Copy struct {
	ID         string       `json:"id"`
	Title      string       `json:"title"`
	Rows       []Row        `json:"rows"`
	Hypotheses []Hypothesis `json:"hypotheses"`
}

// A Row is a key with its values.
type Row struct {
	Key    string  `json:"key"`
	Values []Value `json:"values"`
}

// A Value is a text with its provenance.
type Value struct {
	Text string `json:"text"`
	// Table and Key say where it was taken from, if that is known and is not its own place.
	Table string `json:"table,omitempty"`
	Key   string `json:"key,omitempty"`
	Bits  Bits   `json:"bits,omitempty"`
	// Adjusted is set if an age was worked out anew, or the name of another table's subject cut.
	Adjusted bool `json:"adjusted,omitempty"`
}

// Bits are TabPert's: four for how a value's source differs from its place, and three for what a person did to it.
type Bits uint8

// The bits, from the first that is written to the last.
const (
	OtherSplit Bits = 1 << (6 - iota)
	OtherCategory
	OtherTable
	OtherKey
	Dragged
	Edited
	Added
)

// A Hypothesis is a sentence about a Copy.
type Hypothesis struct {
	Split string `json:"split"`
	// Original is the id of the example that it was copied from, if any.
	Original string `json:"original,omitempty"`
	Text     string `json:"text"`
	// Label is known to hold. If there is none, Unconfirmed is the last that did, and Changed names
	// the rows to look at first.
	Label       string   `json:"label,omitempty"`
	Unconfirmed string   `json:"unconfirmed,omitempty"`
	Changed     []string `json:"changed,omitempty"`
	// Relevant has the keys of the rows that it rests on, as a person marked them.
	Relevant   []string `json:"relevant,omitempty"`
	Strategies []string `json:"strategies,omitempty"`
}

// Clone gives a Copy that shares nothing with c.
func (c Copy) Clone() Copy {
	c.Rows, c.Hypotheses = slices.Clone(c.Rows), slices.Clone(c.Hypotheses)
	for i := range c.Rows {
		c.Rows[i].Values = slices.Clone(c.Rows[i].Values)
	}
	for i := range c.Hypotheses {
		h := &c.Hypotheses[i]
		h.Changed, h.Relevant, h.Strategies = slices.Clone(h.Changed), slices.Clone(h.Relevant), slices.Clone(h.Strategies)
	}
	return c
}

// Texts gives the row's values without their provenance.
func (r Row) Texts() []string {
	texts := make([]string, len(r.Values))
	for i, value := range r.Values {
		texts[i] = value.Text
	}
	return texts
}

func (c Copy) table(category string) dataset.Table {
	rows := make([]dataset.Row, len(c.Rows))
	for i, row := range c.Rows {
		rows[i] = dataset.Row{Key: row.Key, Values: row.Texts()}
	}
	return dataset.Table{ID: c.ID, Category: category, Title: c.Title, Cells: dataset.Infobox(rows)}
}

// Differences gives the bits of a value that is taken from under one key of a family to another.
func Differences(from *Family, fromKey string, to *Family, toKey string) (bits Bits) {
	if !slices.ContainsFunc(from.Splits, func(split string) bool { return slices.Contains(to.Splits, split) }) {
		bits |= OtherSplit
	}
	if from.Category != to.Category {
		bits |= OtherCategory
	}
	if from.Original.ID != to.Original.ID {
		bits |= OtherTable
	}
	if !SameKey(fromKey, toKey) {
		bits |= OtherKey
	}
	return bits
}
