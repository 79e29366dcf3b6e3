package own

import (
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/records"
)

// readStatements adds a sheet's examples. tables has the id of the table in each record, if records hold them.
func (r *reader) readStatements(s sheet, tables []string, layout *sheetPlan) {
	var columns dataset.Columns
	var places []int
	if !s.has(idRole) {
		columns, places = dataset.Strings(idRole), []int{-1}
	}
	for at, column := range layout.Columns {
		if !column.InTable {
			columns, places = append(columns, column.Column), append(places, at)
		}
	}
	data, numbers, splits := make([]dataset.Datum, len(columns)), map[string]*numbering{}, 0
	for i, row := range s.Rows {
		for c, at := range places {
			data[c] = datumOf(row, at, columns[c])
		}
		example, name := columns.Example(data), s.splitOf(row)
		if example.TableID = strings.TrimSpace(row.Cell(s.at(idRole))); s.form == nested {
			example.TableID = tables[i]
		}
		if !r.checkStatement(s, row, &example) {
			continue
		}
		if s.form == nested && isBare(row, layout.Columns) {
			r.homes, layout.Records = append(r.homes, home{name, example.TableID}), append(layout.Records, example.TableID)
			continue
		}
		if numbers[name] == nil {
			numbers[name] = r.join(s, row, columns)
			splits += 1 + len(r.split(name).Examples)
			if !s.has(splitRole) {
				r.split(name).Examples = slices.Grow(r.split(name).Examples, len(s.Rows))
			}
		}
		id := numbers[name].add(r.split(name), example)
		if layout.Records = append(layout.Records, id); r.origins[id] != "" {
			r.addf(s, row, "the statement would have the id %.60q, which the table at %s has: give that table another", id, r.origins[id])
		}
	}
	// A list of every example would make the plan of a large dataset large.
	for name := range numbers {
		if splits == 1 && len(layout.Records) == len(r.split(name).Examples) {
			layout.Split, layout.Records = name, nil
		}
	}
}

// isBare tells a record that is there only for its table.
func isBare(row records.Row, columns []columnPlan) bool {
	for at, column := range columns {
		if !column.InTable && column.Role != idRole && column.Role != splitRole && row.Cells[at] != "" {
			return false
		}
	}
	return true
}

func (r *reader) checkStatement(s sheet, row records.Row, example *dataset.Example) bool {
	at := s.at(hypothesisRole)
	if _, known := r.Tables[example.TableID]; !known {
		// A table with a fault has been reported where it stands.
		if _, read := r.origins[example.TableID]; !read && s.form != nested {
			step := "add it to a file of tables in the same folder, and give that folder"
			if len(r.unread) > 0 {
				step += " (" + r.sayUnread() + ")"
			}
			r.addf(s, row, "no table has the id %.60q: %s", example.TableID, step)
		}
		return false
	}
	if row.Kind(at) == records.JSON {
		r.addf(s, row, "the statement is %.60s: give it as text, or name its column with --column hypothesis=NAME", row.Cells[at])
		return false
	}
	example.Hypothesis = row.Cells[at]
	return true
}
