package semtabfacts

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"xinfotabs/internal/dataset"
)

// table also gives the cells' marks, by the ids of their statements.
func (r reader) table(e *element) (dataset.Table, map[string][]mark) {
	var cells []dataset.Cell
	marks, taken := map[string][]mark{}, map[[2]int]bool{}
	for _, c := range e.all("row", "cell") {
		cell := dataset.Cell{Text: c.attributes["text"]}
		cell.Row, cell.MoreRows = r.span(c, "row")
		cell.Column, cell.MoreColumns = r.span(c, "col")
		if place := [2]int{cell.Row, cell.Column}; taken[place] {
			r.problems.At(r.path, c.line, "a second cell starts at row %d, column %d: move one", cell.Row, cell.Column)
		} else {
			taken[place], cells = true, append(cells, cell)
		}
		for _, evidence := range c.children {
			optional := func(name string) *string {
				if text, has := evidence.attributes[name]; has {
					return &text
				}
				return nil
			}
			id := evidence.attributes["statement_id"]
			marks[id] = append(marks[id], mark{cell.Row, cell.Column, optional("type"), optional("version")})
		}
	}
	slices.SortStableFunc(cells, func(a, b dataset.Cell) int { return cmp.Compare(a.Row, b.Row) })
	if err := (dataset.Table{Relational: true, Cells: cells}).CheckSize(); err != nil {
		r.problems.At(r.path, e.line, "%w", err)
		cells = nil
	}
	table := dataset.Spanned(cells, headerRows(cells))
	table.Extra, table.Title, table.Legend = []dataset.Datum{e.datum("id")}, r.only(e, "caption"), r.only(e, "legend")
	if e.all("caption") == nil {
		table.TitleAt = dataset.NoTitle
	}
	return table, marks
}

func (r reader) only(table *element, name string) (text string) {
	for i, e := range table.all(name) {
		if text = e.attributes["text"]; i > 0 {
			r.problems.At(r.path, e.line, "the table has a second <%s>: join the two", name)
		}
	}
	return text
}

// span reads a cell's first and last row or column, which count from 0.
func (r reader) span(cell *element, axis string) (start int, more int32) {
	first, last := cell.attributes[axis+"-start"], cell.attributes[axis+"-end"]
	from, err := strconv.ParseUint(strings.TrimSpace(first), 10, 31)
	to, endErr := strconv.ParseUint(strings.TrimSpace(last), 10, 31)
	if err != nil || endErr != nil || to < from {
		r.problems.At(r.path, cell.line, "%s-start is %.20q and %[1]s-end is %.20[3]q: give whole numbers from 0, the end no less than the start", axis, first, last)
		return 0, 0
	}
	return int(from), int32(to - from)
}

// mostGroupedRows keeps a body that opens with wide cells from passing for more of the header.
const mostGroupedRows = 3

// headerRows goes by the spans, as the files do not mark headers. The header takes in the rows that its
// cells reach down into, and the row under a cell that groups columns. The cells are in the order of their rows.
func headerRows(cells []dataset.Cell) int {
	rows := 1
	height, _ := dataset.Table{Cells: cells}.Size()
	for _, cell := range cells {
		if cell.Row >= rows {
			break
		}
		reach := cell.Row + int(cell.MoreRows) + 1
		if cell.MoreColumns > 0 && reach < mostGroupedRows && (cell.Column > 0 || cell.Row == 0) {
			reach++
		}
		rows = max(rows, reach)
	}
	if rows >= height {
		return 1
	}
	return rows
}
