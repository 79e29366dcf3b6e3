package splitfile

import (
	"cmp"
	"fmt"

	"github.com/parquet-go/parquet-go"

	"xinfotabs/internal/dataset"
)

func (enc *encoder) putTable(id string, table dataset.Table) (err error) {
	r, rows := enc.table, table.Rows()
	r.clear()
	r.add(tableLeaf, text(id), 0, 0)
	r.addOptional(categoryLeaf, text(table.Category), table.Category != "")
	r.addOptional(titleLeaf, text(table.Title), table.TitleAt != dataset.NoTitle)
	r.add(premiseLeaf, text(table.Premise()), 0, 0)
	r.addList(keysLeaf, len(rows), func(i int) parquet.Value { return text(rows[i].Key) })
	if len(rows) == 0 {
		r.add(valuesLeaf, parquet.NullValue(), 0, 0)
	}
	for i, row := range rows {
		repeated := min(i, 1)
		if len(row.Values) == 0 {
			r.add(valuesLeaf, parquet.NullValue(), repeated, 1)
		}
		for _, value := range row.Values {
			r.add(valuesLeaf, text(value), repeated, 2)
			repeated = 2
		}
	}
	if enc.footer.Grids {
		enc.putGrid(table)
	}
	for i, extra := range enc.tableExtras {
		err = cmp.Or(err, extra.put(r, enc.at.tableExtras[i], table.Extra[i], levels{}))
	}
	return err
}

func (enc *encoder) putGrid(table dataset.Table) {
	r, cells := enc.table, table.Cells
	r.addOptional(enc.at.legend, text(table.Legend), table.Legend != "")
	r.addOptional(enc.at.headerRows, parquet.Int32Value(int32(table.HeaderRows)), table.Relational)
	if !table.Relational {
		cells = nil
	}
	for field := range cellFields {
		r.addList(enc.at.cells+field, len(cells), func(i int) parquet.Value {
			return parquet.Int32Value([...]int32{int32(cells[i].Row), int32(cells[i].Column), cells[i].MoreRows + 1, cells[i].MoreColumns + 1}[field])
		})
	}
	r.addList(enc.at.cells+len(cellFields), len(cells), func(i int) parquet.Value { return text(cells[i].Text) })
}

func (rd *reader) table(r row) (dataset.Table, error) {
	var table dataset.Table
	if rd.footer.Grids && !r[rd.at.headerRows][0].IsNull() {
		table.Relational, table.Cells = true, gridCells(r[rd.at.cells:])
	} else {
		table.Cells = dataset.Infobox(infoboxRows(r))
	}
	if err := table.CheckSize(); err != nil {
		return table, fmt.Errorf("%s: %w", r.text(tableLeaf), err)
	}
	if table.Relational {
		table = dataset.Spanned(table.Cells, max(int(r[rd.at.headerRows][0].Int32()), 0))
	}
	table.ID, table.Category, table.Title = r.text(tableLeaf), r.text(categoryLeaf), r.text(titleLeaf)
	if table.TitleAt = rd.footer.TitleAt[table.ID]; r[titleLeaf][0].IsNull() {
		table.TitleAt = dataset.NoTitle
	}
	for _, i := range rd.footer.Kept[table.ID] {
		table.Cells[i].Kept = true
	}
	if rd.footer.Grids {
		table.Legend = r.text(rd.at.legend)
	}
	for i, extra := range rd.tableExtras {
		table.Extra = append(table.Extra, extra.take(r[rd.at.tableExtras[i]:], levels{}))
	}
	return table, nil
}

func gridCells(r row) (cells []dataset.Cell) {
	for i, text := range r.list(len(cellFields)) {
		cells = append(cells, dataset.Cell{
			Row: int(r[0][i].Int32()), Column: int(r[1][i].Int32()), MoreRows: r[2][i].Int32() - 1, MoreColumns: r[3][i].Int32() - 1, Text: text.String(),
		})
	}
	return cells
}

func infoboxRows(r row) (rows []dataset.Row) {
	for _, value := range r[valuesLeaf] {
		if value.RepetitionLevel() < 2 && value.DefinitionLevel() > 0 {
			rows = append(rows, dataset.Row{Key: r[keysLeaf][len(rows)].String()})
		}
		if !value.IsNull() {
			rows[len(rows)-1].Values = append(rows[len(rows)-1].Values, value.String())
		}
	}
	return rows
}
