package own

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/records"
)

// readTables adds a sheet's tables and fills in its plan. For nested tables it gives the id of each record's.
func (r *reader) readTables(s sheet, layout *sheetPlan) []string {
	*layout = r.describeColumns(s)
	t := tableReader{reader: r, sheet: s, layout: layout}
	t.only = (s.form == grid || s.form == wide) && slices.ContainsFunc(s.Columns, func(name string) bool { return r.chosen(r.options.Translate, name) })
	switch {
	case s.form == nested:
		return t.nested()
	case s.form == noTables || len(s.Rows) == 0:
	case s.form == wide:
		t.wide()
	case s.form == byID:
		for _, m := range members(gjson.Parse(s.document)) {
			t.addDocument(m.key.Str, m.value.Raw)
		}
	case s.has(idRole) || s.has(titleRole):
		t.long()
	default:
		t.whole()
	}
	return nil
}

type tableReader struct {
	*reader
	sheet  sheet
	layout *sheetPlan
	// only is set if just the columns of Options.Translate are translated.
	only bool
}

// add takes what a parser made of a JSON text. A table may be given again, if it is the same.
func (t tableReader) add(id string, row records.Row, json string, p *parser) {
	s, table := t.sheet, p.table
	table.ID = id
	t.markKept(table, t.only)
	switch origin, again := t.origins[id]; {
	case id == "" || strings.ContainsFunc(id, func(r rune) bool { return r < ' ' }):
		t.addf(s, row, "the table's id is %.60q: give one that is not empty, and has no line break; or give --column table_id= to have the tables numbered", id)
		return
	case p.err != nil && s.form == byID:
		t.addf(s, row, "under %.60q, %w", id, p.err)
	case p.err != nil:
		t.addf(s, row, "%w", p.err)
	case !again:
		t.Tables[id] = table
	case !sameTable(t.Tables[id], table):
		t.addf(s, row, "the table %.60q differs from the one with that id at %s: give each table an id of its own", id, origin)
	}
	t.origins[id] = cmp.Or(t.origins[id], s.Where(row))
	t.layout.Skeletons[id] = newSkeleton(json, p.slots)
	if !s.has(hypothesisRole) {
		t.homes, t.layout.Records = append(t.homes, home{s.splitOf(row), id}), append(t.layout.Records, id)
	}
}

func sameTable(a, b dataset.Table) bool {
	return sameText(a.Title, b.Title) && a.Category == b.Category && slices.Equal(a.Cells, b.Cells) && slices.Equal(a.Extra, b.Extra)
}

// newID numbers the tables of a split that have no ids.
func (t tableReader) newID(row records.Row) string {
	split := cmp.Or(t.sheet.splitOf(row), dataset.DefaultSplit)
	t.numbered[split]++
	return fmt.Sprintf("%s_%d", split, t.numbered[split])
}

func (t tableReader) idOf(row records.Row) string {
	return strings.TrimSpace(row.Cell(t.sheet.at(idRole)))
}

// describe takes the title and the category from a record's cells.
func (t tableReader) describe(p *parser, cells []gjson.Result) {
	if at := t.sheet.at(titleRole); at >= 0 && !p.title(cells[at]) {
		p.failf("the title is %.60s, where another record of the table has %.60q: give a table one title, as text", cells[at].Raw, p.table.Title)
	}
	if at := t.sheet.at(categoryRole); at >= 0 {
		p.category(cells[at])
	}
}

func (t tableReader) wide() {
	for _, row := range t.sheet.Rows {
		json, p := lists([]records.Row{row}), newParser()
		cells := firstCells(json)
		t.describe(p, cells)
		for at, name := range t.sheet.Columns {
			if t.layout.Columns[at].Role == "" && t.sheet.Headings[at] != "" && strings.TrimSpace(row.Cells[at]) != "" {
				p.row(fixed(name), cells[at])
			}
		}
		id := t.idOf(row)
		if !t.sheet.has(idRole) {
			id = t.newID(row)
		}
		t.add(id, row, json, p)
	}
}

// isNote tells a sheet that only goes with a workbook's tables, such as a cover.
func (t tableReader) isNote() bool {
	return t.sheet.form == grid && t.sheet.siblings &&
		slices.ContainsFunc(t.sheets, func(s sheet) bool { return s.file == t.sheet.file && s.form != grid })
}

// nameOf gives the id of a sheet that is one table, as statements spell it.
func (r *reader) nameOf(s sheet) string {
	for _, name := range []string{s.Name, path.Base(s.file), s.file} {
		if name != "" && r.wanted[name] {
			return name
		}
	}
	return s.ownName()
}

// whole reads a sheet that is one table, and is known by its name.
func (t tableReader) whole() {
	s := t.sheet
	id := t.nameOf(s)
	switch {
	case !t.wanted[id] && (len(t.wanted) > 0 || t.isNote()):
		t.unused, t.layout.File = append(t.unused, s.String()), ""
		return
	case len(t.wanted) == 0 && t.origins[id] != "":
		id = strings.TrimSuffix(s.file+"/"+s.Name, "/")
	}
	p := newParser()
	if s.Title != "" {
		p.title(fixed(s.Title))
	}
	switch s.form {
	case long:
		t.lines(id, s.Rows, p)
	case object:
		t.addDocument(id, s.document)
	default:
		if (len(s.Rows)+1)*len(s.Columns) > dataset.MostPlaces {
			p.err = dataset.ErrTooLarge
			t.add(id, records.Row{}, "", p)
			return
		}
		json := lists(slices.Concat([]records.Row{{Cells: s.Headings}}, s.Rows))
		p.list(items(gjson.Parse(json)), gjson.Result{}, true)
		t.add(id, s.Rows[0], json, p)
	}
}
