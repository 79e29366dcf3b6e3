// Package records reads and writes rows with named columns, as people and their tools save them:
// CSV, TSV, xlsx, JSON Lines and Parquet.
package records

import (
	"fmt"
	"slices"

	"xinfotabs/internal/problem"

	"github.com/parquet-go/parquet-go"
)

// A Sheet is rows under a header.
type Sheet struct {
	Path string
	// Name is that of a workbook's tab or of a list that ReadLists read, and else empty.
	Name string
	// Title is the text above the header.
	Title   string
	Columns []string
	// Headings are the Columns as the file spells them. Only reading sets them.
	Headings []string
	Rows     []Row
	// More, if set, gives a writer the rows after Rows, which then need not be held. It may reuse a row's slices.
	More func(visit func(Row) error) error
	// Repeated is the error for two columns of one name. ReadAll leaves it to its caller, as a grid may have such columns.
	Repeated error
	// Widths, in characters, are for a workbook that people will read. Its cells then wrap.
	Widths []float64
	// Separator is that of a CSV or TSV file. If it is 0, writing takes the usual one.
	Separator byte
	// Fields has the type of each column of a Parquet file.
	Fields []parquet.Field
	// Classes has the names that the datasets library gave to a column's numbers.
	Classes map[string][]string
	Frame   Frame
	// Beside has the members of the object around a named list that are not such lists, as they were written.
	Beside string
}

// A Frame is what a ".json" file has around its records.
type Frame string

// The frames. Bare records follow one another, or are just one. UnderData is {"data": [records]},
// and UnderName is one of several such lists.
const (
	InList    Frame = ""
	Bare      Frame = "bare"
	UnderData Frame = "data"
	UnderName Frame = "name"
)

// A Row has a cell for each column.
type Row struct {
	// Line is where the row starts, counting from 1.
	Line  int
	Cells []string
	// Kinds is nil if every cell is Text.
	Kinds []Kind
}

// A Kind says what a cell's text stands for.
type Kind uint8

// The kinds. The cell of a Null, or of a field that a record lacks, is empty.
const (
	Text Kind = iota
	JSON      // a number, true, false, a list or an object, as it was written
	Null
	Absent
)

// New makes a sheet of text.
func New(columns []string, cells [][]string) Sheet {
	sheet := Sheet{Columns: columns, Rows: make([]Row, len(cells))}
	for i := range cells {
		sheet.Rows[i].Cells = cells[i]
	}
	return sheet
}

// Cells gives the text of every row.
func (s Sheet) Cells() [][]string {
	cells := make([][]string, len(s.Rows))
	for i, row := range s.Rows {
		cells[i] = row.Cells
	}
	return cells
}

func (s Sheet) each(visit func(Row) error) error {
	for _, row := range s.Rows {
		if err := visit(row); err != nil {
			return err
		}
	}
	if s.More == nil {
		return nil
	}
	return s.More(visit)
}

// Index finds a column as Find does.
func (s Sheet) Index(names string) int { return Find(s.Columns, names) }

// String names the sheet in a message.
func (s Sheet) String() string {
	switch {
	case s.Frame == UnderName:
		return fmt.Sprintf("%s, list %q", s.Path, s.Name)
	case s.Name != "":
		return fmt.Sprintf("%s, sheet %q", s.Path, s.Name)
	}
	return s.Path
}

// Where names a row in a message, or the sheet for a row with no Line.
func (s Sheet) Where(row Row) string {
	switch ext := extension(s.Path); {
	case row.Line == 0:
		return s.String()
	case ext == ".xlsx" || ext == ".parquet":
		return fmt.Sprintf("%s, row %d", s, row.Line)
	}
	return fmt.Sprintf("%s, line %d", s, row.Line)
}

// Blame adds a cause, and the next step, at a row.
func (s Sheet) Blame(problems *problem.List, row Row, format string, args ...any) {
	problems.Put(s.String(), row.Line, fmt.Errorf("%s: %w", s.Where(row), fmt.Errorf(format, args...)))
}

// Cell is empty for the index -1, which stands for a column that is not there.
func (r Row) Cell(i int) string {
	if i < 0 {
		return ""
	}
	return r.Cells[i]
}

// Kind is Absent for the index -1.
func (r Row) Kind(i int) Kind {
	switch {
	case i < 0:
		return Absent
	case r.Kinds == nil:
		return Text
	}
	return r.Kinds[i]
}

// EmptyRow has cells that are Absent.
func EmptyRow(columns int) (row Row) {
	row.widen(columns)
	return row
}

func (r *Row) widen(columns int) {
	r.Cells, r.Kinds = slices.Grow(r.Cells, columns-len(r.Cells)), slices.Grow(r.Kinds, columns-len(r.Kinds))
	r.Kinds = append(r.Kinds, make([]Kind, len(r.Cells)-len(r.Kinds))...)
	for len(r.Cells) < columns {
		r.Cells, r.Kinds = append(r.Cells, ""), append(r.Kinds, Absent)
	}
}
