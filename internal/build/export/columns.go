package export

import (
	"slices"

	"xinfotabs/internal/records"
)

// withColumn puts a column after id. One of the input's with that name gets input_ in front, as in Parquet.
func withColumn(sheet records.Sheet, name, text string) records.Sheet {
	if at := slices.Index(sheet.Columns, name); at >= 0 {
		for taken := slices.Clone(sheet.Columns); slices.Contains(taken, sheet.Columns[at]); {
			sheet.Columns[at] = "input_" + sheet.Columns[at]
		}
	}
	return inColumns(slices.Insert(slices.Clone(sheet.Columns), 1, name), sheet, map[int]string{1: text})
}

// inColumns gives a sheet's rows under other columns. One that the sheet lacks has its text in constants, or is absent.
func inColumns(columns []string, sheet records.Sheet, constants map[int]string) records.Sheet {
	placed, from := records.EmptyRow(len(columns)), make([]int, len(columns))
	for c, name := range columns {
		from[c] = slices.Index(sheet.Columns, name)
		if text, given := constants[c]; given {
			placed.Cells[c], placed.Kinds[c] = text, records.Text
		}
	}
	return records.Sheet{Columns: columns, More: func(visit func(records.Row) error) error {
		return sheet.More(func(row records.Row) error {
			for c, at := range from {
				if at >= 0 {
					placed.Cells[c], placed.Kinds[c] = row.Cells[at], row.Kinds[at]
				}
			}
			return visit(placed)
		})
	}}
}

// joined has the rows of each part in turn, and the columns of any.
func joined(parts []records.Sheet) (whole records.Sheet) {
	for _, part := range parts {
		for _, name := range part.Columns {
			if !slices.Contains(whole.Columns, name) {
				whole.Columns = append(whole.Columns, name)
			}
		}
	}
	whole.More = func(visit func(records.Row) error) error {
		for _, part := range parts {
			if err := inColumns(whole.Columns, part, nil).More(visit); err != nil {
				return err
			}
		}
		return nil
	}
	return whole
}
