// Package dataset holds tables and the examples that rest on them. Each file format
// lives in a subfolder.
package dataset

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
)

// The columns that every split has.
const (
	TableColumn      = "table_id"
	HypothesisColumn = "hypothesis"
	LabelColumn      = "label"
)

// A Dataset is splits of examples, and the tables that they name.
type Dataset struct {
	Splits []Split
	Tables map[string]Table
}

// A Split is a named list of examples.
type Split struct {
	Name string
	// Columns are those of the split's file, in its order.
	Columns  []string
	Examples []Example
}

// An Example is a labelled hypothesis about a table.
type Example struct {
	// ID comes from position: the split, the table, and the hypothesis's number for that table.
	ID         string
	TableID    string
	Hypothesis string
	Label      string
	// Extra holds the other columns, by name.
	Extra map[string]string
}

// NewSplit makes a split from records that hold a cell for each column.
func NewSplit(name string, columns []string, records [][]string) Split {
	split := Split{Name: name, Columns: columns, Examples: make([]Example, len(records))}
	seen := map[string]int{}
	for i, record := range records {
		example := Example{Extra: map[string]string{}}
		for c, column := range columns {
			switch column {
			case TableColumn:
				example.TableID = strings.TrimSpace(record[c])
			case HypothesisColumn:
				example.Hypothesis = record[c]
			case LabelColumn:
				example.Label = record[c]
			default:
				example.Extra[column] = record[c]
			}
		}
		seen[example.TableID]++
		example.ID = fmt.Sprintf("%s:%s:%d", name, example.TableID, seen[example.TableID])
		split.Examples[i] = example
	}
	return split
}

// Record gives the example's cell for each of the columns.
func (e Example) Record(columns []string) []string {
	record := make([]string, len(columns))
	for c, column := range columns {
		switch column {
		case TableColumn:
			record[c] = e.TableID
		case HypothesisColumn:
			record[c] = e.Hypothesis
		case LabelColumn:
			record[c] = e.Label
		default:
			record[c] = e.Extra[column]
		}
	}
	return record
}

// TableIDs names the split's tables, in the order of their first examples.
func (s Split) TableIDs() []string {
	var ids []string
	seen := map[string]bool{}
	for _, example := range s.Examples {
		if !seen[example.TableID] {
			seen[example.TableID] = true
			ids = append(ids, example.TableID)
		}
	}
	return ids
}

// Hash covers a split's examples and tables, but not how their files were saved.
func (d Dataset) Hash(split Split) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q\n", split.Columns)
	for _, example := range split.Examples {
		fmt.Fprintf(hash, "%q\n", example.Record(split.Columns))
	}
	for _, id := range split.TableIDs() {
		table := d.Tables[id]
		fmt.Fprintf(hash, "%q %q %q\n", table.Category, table.Title, table.Rows())
	}
	return hex.EncodeToString(hash.Sum(nil))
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

// SplitNames names the splits, in order.
func (d Dataset) SplitNames() []string {
	names := make([]string, len(d.Splits))
	for i, split := range d.Splits {
		names[i] = split.Name
	}
	return names
}
