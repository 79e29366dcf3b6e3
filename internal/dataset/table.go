package dataset

import (
	"fmt"
	"strings"
)

// A Table is a title and ordered cells.
type Table struct {
	ID string
	// Category is empty if the dataset gives none.
	Category string
	Title    string
	Cells    []Cell
}

// A Cell is one text in a table. Rows and columns count from 0. In an infobox, column 0
// holds a row's key, and the row's values follow it.
type Cell struct {
	Row, Column int
	// Header is the index of the earlier cell that says what this one is, or NoHeader.
	Header int
	Text   string
}

// NoHeader is the Header of a cell that is itself a key.
const NoHeader = -1

// A Row is a key with its values. Keys may repeat in a table.
type Row struct {
	Key    string
	Values []string
}

// Infobox lays rows out as cells.
func Infobox(rows []Row) []Cell {
	var cells []Cell
	for r, row := range rows {
		header := len(cells)
		cells = append(cells, Cell{Row: r, Header: NoHeader, Text: row.Key})
		for v, value := range row.Values {
			cells = append(cells, Cell{Row: r, Column: v + 1, Header: header, Text: value})
		}
	}
	return cells
}

// Rows gives each key with the cells under it, in order.
func (t Table) Rows() []Row {
	var rows []Row
	rowOf := make([]int, len(t.Cells))
	for i, cell := range t.Cells {
		if cell.Header == NoHeader {
			rowOf[i] = len(rows)
			rows = append(rows, Row{Key: cell.Text})
			continue
		}
		row := &rows[rowOf[cell.Header]]
		row.Values = append(row.Values, cell.Text)
	}
	return rows
}

// Premise writes the table as "key: value, value;" text, with the title first.
func (t Table) Premise() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s;", TitleKey, strings.TrimSpace(t.Title))
	for _, row := range t.Rows() {
		for i, value := range row.Values {
			row.Values[i] = strings.TrimSpace(value)
		}
		fmt.Fprintf(&text, " %s: %s;", strings.TrimSpace(row.Key), strings.Join(row.Values, ", "))
	}
	return text.String()
}

// TitleKey is the key of the title, wherever a table is written as rows alone.
const TitleKey = "title"
