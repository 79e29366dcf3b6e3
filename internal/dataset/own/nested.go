package own

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/records"
)

const (
	rowsNames = "rows|data|body"
	keyNames  = "key|attribute|field|property|name"
)

// nested reads a table in any of the shapes that docs/reference/inputs.md lists. header is the record's own, if it has one.
// grids says that a list of lists starts with a header, where else each list is a key and its values.
func (p *parser) nested(table, header gjson.Result, grids bool) {
	named := fields(table)
	rows, keys, values := named(rowsNames), named(keyNames), named("value")
	if inner := named(usualNames(headerRole)); inner.IsArray() {
		header = inner
	}
	switch {
	case table.IsArray():
		p.list(items(table), header, grids)
	case !table.IsObject():
		p.failf("the table is %.60s: give it as a JSON object or list", table.Raw)
	case holdsRows(rows) && (header.IsArray() && rows.IsArray() || isWrapper(table)):
		// WikiTableQuestions and WikiSQL have a file's name or an id under "name".
		title := named(usualNames(titleRole))
		if name := named("name"); !title.Exists() && (strings.Contains(name.Str, " ") || !strings.ContainsAny(name.Str, "/_")) {
			title = name
		}
		p.title(title)
		p.category(named(usualNames(categoryRole)))
		p.nested(rows, header, grids)
	case keys.IsArray() && values.IsArray() && len(members(table)) == 2 && len(items(keys)) == len(items(values)):
		// The datasets library turns a list of objects into an object of lists.
		lists := items(values)
		for i, key := range items(keys) {
			p.row(key, lists[i])
		}
	default:
		p.namesAreTexts = true
		for key, value := range table.ForEach {
			p.row(key, value)
		}
	}
}

// holdsRows tells a table's rows from the values of a key that happens to be called so.
func holdsRows(rows gjson.Result) bool {
	return rows.IsObject() || rows.IsArray() && !slices.ContainsFunc(items(rows), func(row gjson.Result) bool { return row.Type != gjson.JSON })
}

// isWrapper tells whether an object has nothing beside its rows that could be a row itself.
func isWrapper(table gjson.Result) bool {
	known := strings.Join([]string{rowsNames, "name|id", usualNames(idRole), usualNames(titleRole), usualNames(categoryRole)}, "|")
	return !slices.ContainsFunc(members(table), func(m member) bool { return records.Find([]string{m.key.Str}, known) < 0 })
}

func (p *parser) category(value gjson.Result) {
	if text, _ := records.CellOf(value); p.table.Category == "" {
		p.table.Category = strings.TrimSpace(text)
	}
}

func (p *parser) list(rows []gjson.Result, header gjson.Result, grids bool) {
	all := func(test func(gjson.Result) bool) bool {
		return !slices.ContainsFunc(rows, func(row gjson.Result) bool { return !test(row) })
	}
	switch {
	case all(gjson.Result.IsArray) && (header.IsArray() || grids && len(rows) > 0):
		var lines [][]gjson.Result
		if header.IsArray() {
			lines = append(lines, items(header))
		}
		cells := 0
		for _, row := range rows {
			line := items(row)
			if lines, cells = append(lines, line), cells+len(line); cells > dataset.MostPlaces {
				p.failf("%w", dataset.ErrTooLarge)
				return
			}
		}
		p.grid(lines)
	case all(gjson.Result.IsArray):
		for _, row := range rows {
			if cells := items(row); len(cells) == 2 {
				p.row(cells[0], cells[1])
			} else if len(cells) > 0 {
				p.row(cells[0], gjson.Result{})
				for _, cell := range cells[1:] {
					p.values(cell)
				}
			}
		}
	case all(isKeyed):
		for _, row := range rows {
			p.row(field(row, keyNames), field(row, "value"))
		}
	case all(gjson.Result.IsObject):
		p.records(rows)
	default:
		p.failf("the table is a list that starts with %.60s: make each of its rows a list, or each an object", rows[0].Raw)
	}
}

// isKeyed does not take {"name": ..., "value": ..., "unit": ...}, which is a line of a grid.
func isKeyed(row gjson.Result) bool {
	return len(members(row)) == 2 && field(row, keyNames).Exists() && field(row, "value").Exists()
}

// records reads a grid with an object for each line, as pandas writes it.
func (p *parser) records(rows []gjson.Result) {
	p.namesAreTexts = true
	lines, columns := make([][]gjson.Result, len(rows)+1), map[string]int{}
	for _, row := range rows {
		for _, m := range members(row) {
			if _, known := columns[m.key.Str]; !known {
				columns[m.key.Str], lines[0] = len(columns), append(lines[0], fixed(m.key.Str))
			}
			p.text(m.key, columns[m.key.Str])
		}
	}
	if len(lines)*len(columns) > dataset.MostPlaces {
		p.failf("%w", dataset.ErrTooLarge)
		return
	}
	for r, row := range rows {
		lines[r+1] = make([]gjson.Result, len(columns))
		for _, m := range members(row) {
			if lines[r+1][columns[m.key.Str]].Exists() {
				p.failf("row %d of the table has %s twice: keep one", r+1, m.key.Raw)
			}
			lines[r+1][columns[m.key.Str]] = m.value
		}
	}
	p.grid(lines)
}

// isGrid tells a list of lines of one length, over two, from a list of keys with their values.
func isGrid(table gjson.Result) bool {
	if rows := field(table, rowsNames); rows.IsArray() {
		table = rows
	}
	if !table.IsArray() {
		return false
	}
	lines := items(table)
	return len(lines) > 1 && len(items(lines[0])) > 2 && !slices.ContainsFunc(lines, func(line gjson.Result) bool {
		return !line.IsArray() || len(items(line)) != len(items(lines[0])) || slices.ContainsFunc(items(line), gjson.Result.IsArray)
	})
}
