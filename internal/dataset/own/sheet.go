package own

import (
	"xinfotabs/internal/records"
)

// A form is the way that a sheet holds tables.
type form string

const (
	noTables form = ""
	// nested has a whole table in one cell of each record.
	nested form = "nested"
	// long has a record for each value, with its key.
	long form = "long"
	// wide has a record for each table, and a column for each key.
	wide form = "wide"
	// grid is one relational table, and object one infobox.
	grid   form = "grid"
	object form = "object"
	// byID is a JSON object with a table under each id.
	byID form = "by id"
)

// A sheet is records whose columns have been given their roles.
type sheet struct {
	records.Sheet
	// file is the path inside the dataset.
	file  string
	form  form
	roles map[string]int
	// split is empty for tables that belong to the splits whose statements name them.
	split string
	// siblings is set for one of several sheets in a file.
	siblings bool
	// document is the JSON of the forms object and byID.
	document string
}

func (s sheet) at(role string) int {
	if at, ok := s.roles[role]; ok {
		return at
	}
	return -1
}

func (s sheet) has(role string) bool { return s.at(role) >= 0 }

func (s sheet) roleOf(column int) string {
	for role, at := range s.roles {
		if at == column {
			return role
		}
	}
	return ""
}

func hasList(row records.Row) bool {
	for at := range row.Kinds {
		if isList(row, at) {
			return true
		}
	}
	return false
}

func isList(row records.Row, at int) bool {
	return row.Kind(at) == records.JSON && row.Cells[at][0] == '['
}
