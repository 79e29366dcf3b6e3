package own

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/records"
)

// spreadStatements gives each statement a record of its own, where a record lists several: as texts
// beside a list of labels, or as objects.
func (s *sheet) spreadStatements(named map[string]string) error {
	at, label := s.at(hypothesisRole), s.at(labelRole)
	if !slices.ContainsFunc(s.Rows, func(row records.Row) bool { return isList(row, at) }) {
		return nil
	}
	var text strings.Builder
	var lines []int
	for _, row := range s.Rows {
		statements, labels := []gjson.Result{gjson.Parse(records.ValueOf(row.Cells[at], row.Kind(at)))}, items(gjson.Parse(row.Cell(label)))
		if isList(row, at) {
			statements = items(statements[0])
		}
		if isList(row, label) && len(labels) != len(statements) {
			return fmt.Errorf("%s: %d statements, but %d labels: give each statement one", s.Where(row), len(statements), len(labels))
		}
		if len(statements) == 0 {
			statements, labels = make([]gjson.Result, 1), make([]gjson.Result, 1)
		}
		for i, statement := range statements {
			one := records.Row{Cells: slices.Clone(row.Cells), Kinds: slices.Clone(row.Kinds)}
			if isList(row, label) {
				one.Cells[label], one.Kinds[label] = records.CellOf(labels[i])
			}
			one.Cells[at], one.Kinds[at] = records.CellOf(statement)
			var own string
			if statement.IsObject() {
				one.Kinds[at] = records.Absent
				for _, m := range members(statement) {
					name := m.key.Str
					if c := slices.Index(s.Columns, name); c >= 0 && one.Kinds[c] != records.Absent {
						name = "statement_" + name
					}
					own += "," + records.Quote(name) + ":" + m.value.Raw
				}
			}
			text.WriteString(strings.TrimSuffix(s.Object(one), "}") + own + "}\n")
			if lines = append(lines, row.Line); text.Len() > records.MaxBytes {
				return fmt.Errorf("%s: over the limit of 1 GiB with a table for each statement: put the tables in a file of their own", s)
			}
		}
	}
	spread, err := records.Parse(s.Path+".jsonl", []byte(text.String()))
	if err != nil {
		return err
	}
	for i := range spread.Rows {
		spread.Rows[i].Line = lines[i]
	}
	spread.Path, spread.Name, spread.Frame, spread.Beside = s.Path, s.Name, s.Frame, s.Beside
	s.Sheet = spread
	if err := s.classify(named); err != nil || s.has(hypothesisRole) {
		return err
	}
	return fmt.Errorf("%s: the statements have no text among %.40q: name its field with --column hypothesis=NAME", s, s.Columns)
}
