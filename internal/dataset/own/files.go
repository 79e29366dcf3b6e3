package own

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/records"
)

func (r *reader) addFile(path, name string) {
	named := r.options.Columns
	names := func(roles ...string) (all string) {
		for _, role := range roles {
			all += "|" + cmp.Or(named[role], usualNames(role))
		}
		return records.Optional + all[1:]
	}
	hints := []string{names(hypothesisRole, valueRole), names(idRole, tableRole, keyRole)}
	sheets, err := records.ReadAll(path, hints...)
	if err == nil && listsSplits(sheets[0]) {
		sheets, err = records.ReadLists(path, hints...)
		if r.problems("").Note(err) {
			return
		}
		if r.problems("").Note(r.checkBeside(sheets[0])) {
			return
		}
		r.noteBeside(sheets[0])
	}
	if err == nil {
		r.addSheets(name, sheets)
	} else if s, ok := readDocument(path, name); ok {
		r.sheets = append(r.sheets, s)
	} else {
		r.problems("").Note(err)
	}
}

// listsSplits tells {"train": [...], "dev": [...]} from one record, or one table, that holds lists.
func listsSplits(s records.Sheet) bool {
	if !isJSON(s.Path) || s.Frame != records.Bare || len(s.Rows) != 1 || s.Index(usualNames(hypothesisRole)) >= 0 {
		return false
	}
	for at, name := range s.Columns {
		if namedSplit("", name) != "" && isList(s.Rows[0], at) && records.ListsObjects(gjson.Parse(s.Rows[0].Cells[at])) {
			return true
		}
	}
	return false
}

// checkBeside refuses a split that is no list of records, which would be copied untranslated.
func (r *reader) checkBeside(s records.Sheet) error {
	hasStatement := func(value gjson.Result) bool {
		return field(value, cmp.Or(r.options.Columns[hypothesisRole], usualNames(hypothesisRole))).Exists()
	}
	for _, m := range members(gjson.Parse("{" + s.Beside + "}")) {
		if namedSplit("", m.key.Str) != "" && (hasStatement(m.value) || slices.ContainsFunc(items(m.value), hasStatement)) {
			return fmt.Errorf("%s: the split %q is %.40s, which is not a list of records: write it as [{...}, {...}]", s.Path, m.key.Str, m.value.Get("@ugly").Raw)
		}
	}
	return nil
}

func (r *reader) addSheets(name string, sheets []records.Sheet) {
	named := r.options.Columns
	for _, read := range sheets {
		s := sheet{Sheet: read, file: name, siblings: len(sheets) > 1}
		if r.problems("").Note(s.classify(named)) {
			continue
		}
		if s.form != grid && r.problems("").Note(s.Repeated) {
			continue
		}
		for role, name := range named {
			r.matched[role] = r.matched[role] || name == "" || s.Index(name) >= 0
		}
		if s.has(hypothesisRole) {
			if r.problems("").Note(s.spreadStatements(named)) {
				continue
			}
			for _, row := range s.Rows {
				r.wanted[strings.TrimSpace(row.Cell(s.at(idRole)))] = true
			}
		}
		r.sheets = append(r.sheets, s)
	}
}
