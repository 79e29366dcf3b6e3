package own

import (
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/records"
)

// describeColumns starts a sheet's plan.
func (r *reader) describeColumns(s sheet) sheetPlan {
	layout := sheetPlan{File: s.file, Name: s.Name, Title: s.Title, Separator: s.Separator, Frame: s.Frame, Beside: s.Beside, Form: s.form, Skeletons: map[string]skeleton{}}
	for at := range s.Columns {
		column := columnPlan{Column: s.column(at), Role: s.roleOf(at)}
		column.InTable = s.form != noTables && s.form != nested || slices.Contains([]string{tableRole, headerRole, titleRole, categoryRole}, column.Role)
		column.Sparse = !slices.ContainsFunc(s.Rows, func(row records.Row) bool { return row.Kind(at) == records.Null })
		name := column.Name
		if !(dataset.Column{Name: column.Role}).IsExtra() {
			name = column.Role
		} else if !column.IsExtra() {
			name = "input_" + name
		}
		if name != column.Name {
			column.Name, column.Heading = name, &s.Headings[at]
		}
		if column.Role == "" && (!column.InTable || s.form == long) {
			kept := r.chosen(r.options.Keep, s.Columns[at])
			if column.Translated = r.chosen(r.options.Translate, s.Columns[at]); column.Translated && column.Type != dataset.String {
				r.problems("").Note(fmt.Errorf("%s: the column %q is not all text, so it cannot be translated: leave it out of --translate-columns", s, s.Columns[at]))
			}
			if !kept && !column.Translated && !slices.Contains(r.copied, s.Columns[at]) && s.holdsProse(at) {
				r.copied = append(r.copied, s.Columns[at])
			}
		} else if column.Role != "" {
			r.chosen(r.options.Translate, s.Columns[at])
			if r.chosen(r.options.Keep, s.Columns[at]) && slices.Contains([]string{hypothesisRole, titleRole, tableRole, keyRole, valueRole}, column.Role) {
				r.problems("").Note(fmt.Errorf("%s: the column %q is the %s, which is always translated: give --column %[3]s= to take that role from it", s, s.Columns[at], column.Role))
			}
		}
		if column.Type == dataset.Bytes && (column.InTable || column.Role != "") {
			r.problems("").Note(fmt.Errorf("%s: the column %q holds bytes: cast it to string, or drop it", s, s.Columns[at]))
		}
		layout.Columns = append(layout.Columns, column)
	}
	return layout
}

// holdsProse tells whether a column has a text of three words or more, which a user may expect to be translated.
func (s sheet) holdsProse(at int) bool {
	return s.typeOf(at) == dataset.String && !s.all(at, func(cell string, _ records.Kind) bool {
		return len(strings.Fields(cell)) < 3 || strings.ContainsAny(cell[:1], "[{")
	})
}

// setExtra gives a table the datum of a column that is neither a key nor a value.
func (r *reader) setExtra(table *dataset.Table, column dataset.Column, datum dataset.Datum) {
	at := r.TableColumns.Index(column.Name)
	if at < 0 {
		at, r.TableColumns = len(r.TableColumns), append(r.TableColumns, column)
	} else if known := &r.TableColumns[at]; known.Type != column.Type {
		known.Type, known.Fields = dataset.String, nil // It can hold the text of any type.
	}
	table.Extra = append(table.Extra, nulls(max(at+1-len(table.Extra), 0))...)
	table.Extra[at] = datum
}

// markKept applies the options to a table's cells. Where the keys are a file's columns, --translate-columns names the only ones to translate.
func (r *reader) markKept(table dataset.Table, only bool) {
	if len(r.options.Keep) == 0 && !only {
		return
	}
	for i, cell := range table.Cells {
		if table.IsKey(cell) {
			table.Cells[i].Kept = r.chosen(r.options.Keep, cell.Text) || only && !r.chosen(r.options.Translate, cell.Text)
		} else if cell.Header != dataset.NoHeader {
			table.Cells[i].Kept = table.Cells[cell.Header].Kept
		}
	}
	// People read an infobox's keys, but programs find a grid's columns by name.
	for i, cell := range table.Cells {
		if table.IsKey(cell) && !table.Relational {
			table.Cells[i].Kept = false
		}
	}
}

// chosen tells whether a list of the options names a column, and notes the names that are found.
func (r *reader) chosen(names []string, column string) (found bool) {
	for _, name := range names {
		if records.Find([]string{column}, name) == 0 {
			found, r.matched["column "+name] = true, true
		}
	}
	return found
}
