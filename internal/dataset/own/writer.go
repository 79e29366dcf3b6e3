package own

import (
	"fmt"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/records"
)

// A writer makes a user's sheets from one language of a dataset.
type writer struct {
	data     dataset.Dataset
	examples map[string]placed
	// homes has the split that lists a table.
	homes map[string]string
}

type placed struct {
	dataset.Example
	columns dataset.Columns
}

// sheet leaves out the records of examples and tables that the dataset no longer has.
func (w writer) sheet(layout sheetPlan) (records.Sheet, error) {
	sheet := records.Sheet{Name: layout.Name, Title: layout.Title, Separator: layout.Separator, Frame: layout.Frame, Beside: layout.Beside}
	for _, column := range layout.Columns {
		sheet.Columns = append(sheet.Columns, column.Spelling())
	}
	ids := layout.Records
	for _, split := range w.data.Only([]string{layout.Split}).Splits {
		for _, example := range split.Examples {
			ids = append(ids, example.ID)
		}
	}
	for _, id := range ids {
		example, isExample := w.examples[id]
		if isExample {
			id = example.TableID
		}
		table, kept := w.data.Tables[id]
		if !kept {
			continue
		}
		filled, err := layout.Skeletons[id].fill(table)
		if err != nil {
			return sheet, err
		}
		lines := items(filled)
		switch layout.Form {
		case noTables:
			lines = []gjson.Result{{}}
		case grid:
			sheet.Columns, lines = table.Lines()[0], lines[min(1, len(lines)):]
		}
		if sheet.Title != "" && layout.Form == grid {
			sheet.Title = table.Title
		}
		for _, line := range lines {
			row, err := w.row(layout, table, example, items(line))
			if err != nil {
				return sheet, err
			}
			sheet.Rows = append(sheet.Rows, row)
		}
	}
	return sheet, nil
}

// row takes each cell from the table's skeleton, from the example if there is one, or else from the table's other columns.
func (w writer) row(layout sheetPlan, table dataset.Table, example placed, cells []gjson.Result) (records.Row, error) {
	row := records.Row{Cells: make([]string, len(layout.Columns)), Kinds: make([]records.Kind, len(layout.Columns))}
	data := example.Data(example.columns)
	for at, column := range layout.Columns {
		datum := dataset.Datum{Null: true}
		if own := example.columns.Index(column.Name); own >= 0 {
			datum = data[own]
		} else if own := w.data.TableColumns.Index(column.Name); own >= 0 {
			datum = table.Extra[own]
		} else if column.Role == idRole {
			datum = dataset.Datum{Text: table.ID}
		} else if column.Role == splitRole {
			datum = dataset.Datum{Text: w.homes[table.ID]}
		}
		value := gjson.Parse(valueOf(datum, column.Column))
		if column.InTable {
			if at >= len(cells) {
				return row, fmt.Errorf("table %s has not the shape that it was read in: build again", table.ID)
			}
			value = cells[at]
		}
		row.Cells[at], row.Kinds[at] = records.CellOf(value)
		switch {
		case value.Type == gjson.Null && column.Sparse:
			row.Kinds[at] = records.Absent
		case column.Encoding == asHashed && value.IsArray():
			row.Cells[at], row.Kinds[at] = hashedFromJSON(value), records.Text
		case column.Encoding == asJSON && value.Type == gjson.JSON:
			row.Kinds[at] = records.Text
		}
	}
	return row, nil
}
