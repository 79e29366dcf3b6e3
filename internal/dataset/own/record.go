package own

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/records"
)

// nested reads the table in each record, and gives their ids. Records mostly repeat a table, which is then read once.
func (t tableReader) nested() []string {
	s, at := t.sheet, t.sheet.at(tableRole)
	type given struct{ split, id, json string }
	ids, seen, texts := make([]string, len(s.Rows)), map[given]string{}, make([]string, len(s.Rows))
	grids, distinct := false, map[string]string{}
	for i, row := range s.Rows {
		if i > 0 && texts[i-1] != "" && t.sameTableCells(row, s.Rows[i-1]) {
			texts[i] = texts[i-1]
		} else if text, err := t.tableCells(row); err != nil {
			t.addf(s, row, "%w", err)
		} else if texts[i] = distinct[text]; texts[i] == "" {
			texts[i], distinct[text] = text, text
			grids = grids || t.layout.Columns[at].Encoding == asHashed || isGrid(firstCells(text)[at])
		}
	}
	for i, row := range s.Rows {
		key := given{s.splitOf(row), t.idOf(row), texts[i]}
		if ids[i] = seen[key]; texts[i] == "" || ids[i] != "" && s.has(hypothesisRole) {
			continue
		}
		if ids[i] = key.id; !s.has(idRole) {
			ids[i] = t.newID(row)
		}
		seen[key] = ids[i]
		p, cells := newParser(), firstCells(texts[i])
		t.describe(p, cells)
		var header gjson.Result
		if s.has(headerRole) {
			header = cells[s.at(headerRole)]
		}
		if p.nested(cells[at], header, grids); p.namesAreTexts {
			// A Parquet struct's names are its file's, and a translation may give each table others.
			t.layout.Columns[at].Type, t.layout.Columns[at].Fields = dataset.JSON, nil
		}
		for c, column := range t.layout.Columns {
			if !column.InTable && column.IsExtra() && !s.has(hypothesisRole) {
				t.setExtra(&p.table, column.Column, datumOf(row, c, column.Column))
			}
		}
		t.add(ids[i], row, texts[i], p)
	}
	return ids
}

func (t tableReader) sameTableCells(a, b records.Row) bool {
	for at, column := range t.layout.Columns {
		if column.InTable && (a.Cells[at] != b.Cells[at] || a.Kind(at) != b.Kind(at)) {
			return false
		}
	}
	return true
}

// tableCells writes a record as lists does, with just the cells that make its table. A table that is held in a text is taken out of it.
func (t tableReader) tableCells(row records.Row) (string, error) {
	own := records.Row{Cells: make([]string, len(row.Cells)), Kinds: make([]records.Kind, len(row.Cells))}
	for at, column := range t.layout.Columns {
		if own.Kinds[at] = records.Null; !column.InTable {
			continue
		}
		own.Cells[at], own.Kinds[at] = row.Cells[at], row.Kind(at)
		text := strings.TrimSpace(row.Cells[at])
		switch {
		case column.Type == dataset.Struct && text != "":
			own.Cells[at] = unpadded(gjson.Parse(text))
		case row.Kind(at) != records.Text || column.Role != tableRole && (column.Role != headerRole || !strings.HasPrefix(text, "[")):
		case text != "" && isHashed(row.Cells[at]):
			own.Cells[at], own.Kinds[at], t.layout.Columns[at].Encoding = hashedToJSON(row.Cells[at]), records.JSON, asHashed
		case !json.Valid([]byte(text)):
			return "", fmt.Errorf("the column %q has %.60q, which is not JSON: write the table with json.dumps, or name its column with --column table=NAME", column.Spelling(), text)
		default:
			if err := records.CheckJSON(text); err != nil {
				return "", err
			}
			own.Cells[at], own.Kinds[at], t.layout.Columns[at].Encoding = text, records.JSON, asJSON
		}
	}
	return lists([]records.Row{own}), nil
}

// unpadded drops the nulls of a Parquet struct, which stand for the keys that only other tables have.
func unpadded(value gjson.Result) string {
	if !value.IsObject() {
		return value.Raw
	}
	var kept []string
	for _, m := range members(value) {
		if m.value.Type != gjson.Null {
			kept = append(kept, m.key.Raw+":"+unpadded(m.value))
		}
	}
	return tablefile.Object(kept...)
}
