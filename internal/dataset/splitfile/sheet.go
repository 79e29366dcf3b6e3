package splitfile

import (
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
			if newTable {
				fill(table, enc.table)
			}
			copy(whole.Cells, table.Cells)
			copy(whole.Kinds, table.Kinds)
			fill(whole, enc.example)
			return visit(whole)
		})
	}
	return sheet
}
