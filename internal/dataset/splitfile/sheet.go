package splitfile

import (
	"fmt"

	"github.com/sourcegraph/conc/panics"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/records"
)

// Sheet is for writing, once, the rows that Write would write, as records would read them. It does not hold them.
func Sheet(data dataset.Dataset, split dataset.Split, judge Judge) records.Sheet {
	enc := newEncoder(data, split, judge)
	var sheet records.Sheet
	for _, field := range enc.schema.Fields() {
		sheet.Columns = append(sheet.Columns, field.Name())
	}
	columns, leaves := records.ParquetColumns(enc.schema), make(row, enc.at.count)
	fill := func(cells records.Row, from row) {
		copy(leaves, from)
		for c := range columns {
			if len(leaves[columns[c].First]) > 0 {
				cells.Cells[c], cells.Kinds[c] = columns[c].Cell(leaves)
			}
		}
	}
	sheet.More = func(visit func(records.Row) error) error {
		table, whole := records.EmptyRow(len(columns)), records.EmptyRow(len(columns))
		return enc.each(func(newTable bool) error {
			caught := panics.Try(func() {
				if newTable {
					fill(table, enc.table)
				}
				copy(whole.Cells, table.Cells)
				copy(whole.Kinds, table.Kinds)
				fill(whole, enc.example)
			})
			if caught != nil {
				return fmt.Errorf("%s: %v: build again", enc.example.text(idLeaf), caught.Value)
			}
			return visit(whole)
		})
	}
	return sheet
}
