package own

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/records"
)

// assign gives a role to the column that the user named for it, or else to the first free one with a usual name.
func (s *sheet) assign(named map[string]string, role, names string) {
	free := slices.Clone(s.Columns)
	for _, at := range s.roles {
		free[at] = ""
	}
	if name, given := named[role]; s.has(role) || given && name == "" {
		return
	} else if at := records.Find(free, name); given && at >= 0 {
		s.roles[role] = at
	} else if at := records.Find(free, names); names != "" && at >= 0 {
		s.roles[role] = at
	}
}

// classify tells a sheet's form from its columns. A role counts only among those that it goes
// with, so that a grid may have a column called title, key or claim.
func (s *sheet) classify(named map[string]string) error {
	if len(s.Rows) == 1 && s.Separator == 0 && !slices.ContainsFunc(s.Rows[0].Cells, func(cell string) bool { return !field(gjson.Parse(cell), "0").Exists() }) {
		return fmt.Errorf("%s has an object for each column, as pandas writes by default: write it with to_json(orient=\"records\")", s)
	}
	s.roles = map[string]int{}
	for _, role := range slices.Sorted(maps.Keys(named)) {
		s.assign(named, role, "")
	}
	assign := func(roles ...string) {
		for _, role := range roles {
			s.assign(named, role, usualNames(role))
		}
	}
	assign(idRole, hypothesisRole, labelRole, splitRole)
	for name := range strings.SplitSeq(usualNames(tableRole), "|") {
		if at := s.Index(name); at >= 0 && s.holdsTables(at) {
			s.assign(named, tableRole, name)
		}
	}
	if s.has(labelRole) || (s.has(idRole) || s.has(tableRole)) && len(s.roles) == len(s.Columns)-1 {
		s.assign(named, hypothesisRole, "text")
	}
	if s.has(hypothesisRole) && !s.has(tableRole) {
		if at := s.Index("table"); at >= 0 && len(s.Rows) > 0 && strings.ContainsAny(strings.TrimSpace(s.Rows[0].Cells[at]), "<\n") {
			return fmt.Errorf("%s: the table is the text %.60q: give it as JSON, such as {\"header\": [...], \"rows\": [[...]]}", s.Where(s.Rows[0]), s.Rows[0].Cells[at])
		}
		s.assign(named, idRole, "table|table_name")
	}
	if !s.has(hypothesisRole) {
		delete(s.roles, labelRole)
		assign(keyRole, valueRole)
	}
	switch {
	case s.has(tableRole):
		s.form = nested
		assign(headerRole, titleRole, categoryRole)
		if s.drop(keyRole, valueRole); !s.has(hypothesisRole) {
			s.assign(named, idRole, "id")
		}
	case s.has(hypothesisRole) && s.has(idRole):
		s.drop(titleRole, categoryRole, headerRole, keyRole, valueRole)
	case s.has(hypothesisRole) && (s.has(labelRole) || named[hypothesisRole] != ""):
		return fmt.Errorf("%s has statements in %q, but no table for them among %.40q: name the column that holds it with --column table=NAME, "+
			"or the one that holds its id with --column table_id=NAME; or give --column hypothesis= to translate the file as one grid", s, s.Columns[s.at(hypothesisRole)], s.Columns)
	case s.has(keyRole) && s.has(valueRole):
		s.form = long
		assign(titleRole, categoryRole)
		s.assign(named, idRole, "table|table_name")
		if s.assign(named, idRole, "id"); s.Index("id") == s.at(idRole) && s.has(idRole) && named[idRole] == "" && s.isRowNumber(s.at(idRole)) {
			s.drop(idRole)
		}
	case s.has(idRole):
		s.makeWide(named, "")
	case len(s.Rows) == 1 && isJSON(s.file) && s.Frame != records.UnderName:
		s.setDocument(s.Object(s.Rows[0]))
	case !s.has(hypothesisRole) && slices.ContainsFunc(s.Rows, hasList):
		// A grid's cell holds one text, so each record is an infobox.
		s.makeWide(named, "id")
	default:
		s.form, s.roles = grid, map[string]int{}
	}
	return nil
}

func (s *sheet) makeWide(named map[string]string, idNames string) {
	s.form = wide
	s.drop(keyRole, valueRole)
	s.assign(named, idRole, idNames)
	s.assign(named, titleRole, usualNames(titleRole))
	s.assign(named, categoryRole, usualNames(categoryRole))
}

func (s *sheet) drop(roles ...string) {
	for _, role := range roles {
		delete(s.roles, role)
	}
}

// holdsTables judges a column by its first cell with any text.
func (s sheet) holdsTables(column int) bool {
	for _, row := range s.Rows {
		if cell := strings.TrimSpace(row.Cells[column]); cell != "" {
			return cell[0] == '{' || cell[0] == '[' || isHashed(cell)
		}
	}
	return false
}

// isRowNumber tells whether no two records have the same cell, so that the column cannot be what groups them.
func (s sheet) isRowNumber(column int) bool {
	seen := map[string]bool{}
	for _, row := range s.Rows {
		seen[row.Cells[column]] = true
	}
	return len(seen) == len(s.Rows) && len(seen) > 1
}
