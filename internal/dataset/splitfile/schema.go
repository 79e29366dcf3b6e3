// Package splitfile keeps one split of a dataset in a Parquet file, with a row for each example and for
// each table that has none. The file's footer holds the rest, so the split can be read back whole.
package splitfile

import (
	"reflect"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"

	"xinfotabs/internal/dataset"
)

const (
	footerKey     = "xinfotabs"
	footerVersion = 1
)

// A footer holds what the rows do not.
type footer struct {
	Version int    `json:"version"`
	Layout  string `json:"layout"`
	Split   string `json:"split"`
	// Columns are the split's own, and Tables those that it lists.
	Columns      dataset.Columns `json:"columns"`
	TableColumns dataset.Columns `json:"table_columns,omitempty"`
	Tables       []string        `json:"tables,omitempty"`
	// TitleAt has the tables whose titles do not come first.
	TitleAt map[string]int `json:"title_at,omitempty"`
	// Kept has the indexes of each table's cells that are not translated.
	Kept  map[string][]int  `json:"kept,omitempty"`
	Notes map[string]string `json:"notes,omitempty"`
	shape
}

func newFooter(data dataset.Dataset, split dataset.Split) footer {
	f := footer{footerVersion, data.Layout, split.Name, split.Columns, data.TableColumns, split.Tables, map[string]int{}, map[string][]int{}, data.Notes, shapeOf(data)}
	for _, id := range split.TableIDs() {
		if at := data.Tables[id].TitleAt; at > 0 {
			f.TitleAt[id] = at
		}
		for i, cell := range data.Tables[id].Cells {
			if cell.Kept {
				f.Kept[id] = append(f.Kept[id], i)
			}
		}
	}
	return f
}

// A shape is what the splits of a dataset have in common, as the datasets library wants one schema for all.
type shape struct {
	Label  dataset.Column  `json:"label"`
	Extras dataset.Columns `json:"extras,omitempty"`
	// Grids is set if any table is relational or has a legend.
	Grids bool `json:"grids,omitempty"`
}

// shapeOf makes strings of a column whose type differs between splits, as they can hold any datum.
func shapeOf(data dataset.Dataset) shape {
	var all dataset.Columns
	for _, split := range data.Splits {
		for _, column := range split.Columns {
			column = dataset.Column{Name: column.Name, Type: column.Type, Fields: column.Fields, Unit: column.Unit, Classes: column.Classes}
			at := all.Index(column.Name)
			if at < 0 {
				all = append(all, column)
				continue
			}
			if !slices.Equal(all[at].Classes, column.Classes) {
				all[at].Classes, column.Classes = nil, nil
			}
			if !reflect.DeepEqual(all[at], column) {
				all[at] = dataset.Column{Name: column.Name}
			}
		}
	}
	s := shape{Extras: all.Extras()}
	if at := all.Index(dataset.LabelColumn); at >= 0 {
		s.Label = all[at]
	}
	for _, table := range data.Tables {
		s.Grids = s.Grids || table.Relational || table.Legend != ""
	}
	return s
}

// The leaves of the schema that come before the label's.
const (
	idLeaf = iota
	tableLeaf
	categoryLeaf
	titleLeaf
	keysLeaf
	valuesLeaf
	premiseLeaf
	hypothesisLeaf
	labelLeaf
)

// cellFields are the numbers of a cell. Its text follows them.
var cellFields = []string{"row", "column", "row_span", "column_span"}

// leaves says where the later columns' leaves start.
type leaves struct {
	risk, flags, legend, headerRows, cells int
	tableExtras, extras                    []int
	count                                  int
}

// schema gives an extra column input_ in front if its name is taken.
func (f footer) schema() (*parquet.Schema, leaves) {
	var fields group
	var at leaves
	add := func(name string, node parquet.Node) int {
		for slices.ContainsFunc(fields.fields, func(field parquet.Field) bool { return strings.EqualFold(field.Name(), name) }) {
			name = "input_" + name
		}
		fields = fields.with(name, node)
		at.count += leafCount(node)
		return at.count - leafCount(node)
	}
	// A table's texts recur in each of its examples, and a dictionary spares compressing them again.
	shared := parquet.Encoded(parquet.String(), &parquet.RLEDictionary)
	add("id", parquet.String())
	add(dataset.TableColumn, shared)
	add("category", parquet.Optional(shared))
	add("title", parquet.Optional(shared))
	add("rows", parquet.List(group{}.with("key", shared).with("values", parquet.List(shared))))
	add("premise", shared)
	add(dataset.HypothesisColumn, parquet.Optional(parquet.String()))
	add(dataset.LabelColumn, nodeOf(f.Label))
	at.risk = add("risk", parquet.Optional(parquet.Leaf(parquet.DoubleType)))
	at.flags = add("flags", parquet.List(shared))
	if f.Grids {
		var cell group
		for _, name := range cellFields {
			cell = cell.with(name, parquet.Int(32))
		}
		at.legend = add("legend", parquet.Optional(shared))
		at.headerRows = add("header_rows", parquet.Optional(parquet.Int(32)))
		at.cells = add("cells", parquet.List(cell.with("text", shared)))
	}
	for _, column := range f.Extras {
		at.extras = append(at.extras, add(column.Name, nodeOf(column)))
	}
	for _, column := range f.TableColumns {
		at.tableExtras = append(at.tableExtras, add(column.Name, nodeOf(column)))
	}
	return parquet.NewSchema("example", fields), at
}

// A group keeps its fields' order, where a parquet.Group sorts them by name.
type group struct {
	parquet.Group
	fields []parquet.Field
}

func (g group) Fields() []parquet.Field { return g.fields }

func (g group) with(name string, node parquet.Node) group {
	return group{fields: slices.Concat(g.fields, parquet.Group{name: node}.Fields())}
}

func leafCount(node parquet.Node) (count int) {
	if node.Leaf() {
		return 1
	}
	for _, field := range node.Fields() {
		count += leafCount(field)
	}
	return count
}
