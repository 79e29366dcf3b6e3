// Package dataset holds tables and the examples that rest on them. Each file format
// lives in a subfolder, and layouts tells them apart.
package dataset

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A Dataset is splits of examples, and the tables that they name.
type Dataset struct {
	// Layout is the Name of the Layout that the dataset was read in.
	Layout string
	Splits []Split
	Tables map[string]Table
	// TableColumns describe each table's Extra.
	TableColumns Columns
	// Notes hold what else the layout needs to write the dataset back, under names of its own.
	Notes map[string]string
	// Remarks tell the user what reading left out. They are not written.
	Remarks []string
}

// DefaultSplit is what the datasets library calls data that has no splits.
const DefaultSplit = "train"

// A Split is a named list of examples.
type Split struct {
	Name string
	// Columns are those of the split's file, in its order.
	Columns  Columns
	Examples []Example
	// Tables lists tables that belong to the split whether or not an example names them.
	Tables []string
}

// An Example is a hypothesis about a table.
type Example struct {
	// ID comes from position: the split, the table, and the hypothesis's number for that table.
	ID         string
	TableID    string
	Hypothesis string
	Label      string
	// Unlabelled tells a null label, or none, from an empty one.
	Unlabelled bool
	// Premise, unless empty, is published in place of the table's own.
	Premise string
	// Extra has a datum for each of the split's Columns.Extras. Copies of a dataset share it.
	Extra []Datum
}

// NewSplit makes a split from records that hold a string for each column.
func NewSplit(name string, columns []string, records [][]string) Split {
	split := Split{Name: name, Columns: Strings(columns...), Examples: make([]Example, len(records))}
	data := make([]Datum, len(columns))
	for i, record := range records {
		for c := range data {
			data[c] = Datum{Text: record[c]}
		}
		split.Examples[i] = split.Columns.Example(data)
	}
	split.Number()
	return split
}

// Number gives each example its ID.
func (s Split) Number() {
	seen := map[string]int{}
	for i := range s.Examples {
		example := &s.Examples[i]
		seen[example.TableID]++
		example.ID = s.Name + ":" + example.TableID + ":" + strconv.Itoa(seen[example.TableID])
	}
}

// TableIDs names the split's tables: those it lists, then the rest in the order of their first examples.
func (s Split) TableIDs() []string {
	ids := slices.Clone(s.Tables)
	seen := map[string]bool{}
	for _, id := range ids {
		seen[id] = true
	}
	for i := range s.Examples {
		if id := s.Examples[i].TableID; !seen[id] {
			seen[id], ids = true, append(ids, id)
		}
	}
	return ids
}

// Premise gives the text that an example is judged against: its own Premise, else its table's,
// else the paragraph that the input gave in place of a table.
func (d Dataset) Premise(split Split, e Example) string {
	if e.Premise != "" {
		return e.Premise
	}
	if premise := d.Tables[e.TableID].Premise(); premise != "" {
		return premise
	}
	if at := split.Columns.Extras().Index(PremiseColumn); at >= 0 && at < len(e.Extra) {
		return e.Extra[at].Text
	}
	return ""
}

// CompareSplits orders the names of splits: train, dev, then the rest by name.
func CompareSplits(a, b string) int {
	leading := []string{"dev", "train"}
	return cmp.Or(slices.Index(leading, b)-slices.Index(leading, a), strings.Compare(a, b))
}

// Only gives the dataset with just the named splits. It shares the tables.
func (d Dataset) Only(names []string) Dataset {
	d.Splits = slices.DeleteFunc(slices.Clone(d.Splits), func(split Split) bool { return !slices.Contains(names, split.Name) })
	return d
}

// Pruned gives the dataset without the tables that none of its splits has.
func (d Dataset) Pruned() Dataset {
	tables := map[string]Table{}
	for _, split := range d.Splits {
		for _, id := range split.TableIDs() {
			tables[id] = d.Tables[id]
		}
	}
	d.Tables = tables
	return d
}

// SplitNames names the splits, in order.
func (d Dataset) SplitNames() []string {
	names := make([]string, len(d.Splits))
	for i, split := range d.Splits {
		names[i] = split.Name
	}
	return names
}
