package records

import (
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/problem"
)

// headerSearch is how many rows from the top may be the header.
const headerSearch = 30

// IndexColumn is the name that a first column with none is given. pandas writes its index so.
const IndexColumn = "index"

func blank(cell string) bool { return strings.TrimSpace(cell) == "" }

func filled(cells []string) []string { return slices.DeleteFunc(slices.Clone(cells), blank) }

// findHeader gives the first row that names the required columns. Failing that it gives the
// first with two cells or more, as a title has one.
func findHeader(rows []Row, required []string) int {
	rows = rows[:min(len(rows), headerSearch)]
	names := func(row Row) bool {
		return !slices.ContainsFunc(required, func(names string) bool { return Find(row.Cells, names) < 0 })
	}
	wide := slices.IndexFunc(rows, func(row Row) bool { return len(filled(row.Cells)) > 1 })
	if wide > 0 && len(rows[wide].Cells) == 2 && len(rows[wide-1].Cells) == 2 && blank(rows[wide-1].Cells[0]) {
		wide-- // A column of row names, such as pandas' index, and one more.
	}
	named := slices.IndexFunc(rows, names)
	if len(required) == 0 || named < 0 {
		return max(wide, 0)
	}
	if named < wide && len(rows[named].Cells) < len(rows[wide].Cells) && names(rows[wide]) {
		return wide // The title happens to be a column's name.
	}
	if wide >= 0 && wide < named && len(rows[wide].Cells) == len(rows[named].Cells) && len(filled(rows[wide].Cells)) >= len(filled(rows[named].Cells)) {
		return wide // The name is in a record, or the rows above it are records too.
	}
	return named
}

// fill makes a sheet of a grid that has no blank rows. In a workbook a row may stop short of the header's end.
func (s *Sheet) fill(rows []Row, required []string) error {
	if len(rows) == 0 {
		return fmt.Errorf("%s is empty: it needs a header line that names its columns", s)
	}
	at := findHeader(rows, required)
	var title []string
	for _, row := range rows[:at] {
		title = append(title, filled(row.Cells)...)
	}
	s.Title, s.Rows = strings.Join(title, " "), rows[at+1:]
	header := rows[at]
	kept, err := s.nameColumns(header)
	if err != nil {
		return err
	}
	if err := s.require(required); err != nil {
		return err
	}
	if len(kept)*len(s.Rows) > MaxCells {
		return fmt.Errorf("%s: %w", s, errTooLarge)
	}
	width := kept[len(kept)-1] + 1
	var problems problem.List
	for i, row := range s.Rows {
		long := len(row.Cells) > width && len(filled(row.Cells[width:])) > 0
		switch {
		case long && s.Name != "":
			s.Blame(&problems, row, "%.40q is in a column with no name: name it in row %d%s", filled(row.Cells[width:])[0], header.Line, s.joinAdvice(header, width))
		case long || len(row.Cells) < width && s.Name == "":
			s.Blame(&problems, row, "%d cells, but the header has %d: add the missing separators, or put quotes around a cell that holds a separator or a line break",
				len(row.Cells), width)
		default:
			s.Rows[i].Cells = make([]string, len(kept))
			for c, from := range kept {
				if from < len(row.Cells) {
					s.Rows[i].Cells[c] = row.Cells[from]
				}
			}
		}
	}
	return problems.Err()
}

// nameColumns gives the places of the columns, leaving out those with neither a name nor any text.
func (s *Sheet) nameColumns(header Row) (kept []int, err error) {
	used := make([]bool, len(header.Cells))
	for _, row := range s.Rows {
		for c, cell := range row.Cells[:min(len(row.Cells), len(used))] {
			used[c] = used[c] || !blank(cell)
		}
	}
	for c, cell := range header.Cells {
		name := strings.TrimSpace(cell)
		if name == "" && !used[c] {
			continue
		}
		if s.Headings = append(s.Headings, name); name == "" && len(kept) == 0 {
			name = IndexColumn
		}
		if name == "" {
			return nil, fmt.Errorf("%s: column %d has no name: give it one%s", s.Where(header), c+1, s.joinAdvice(header, c))
		}
		if s.Repeated == nil && slices.Contains(s.Columns, name) {
			s.Repeated = fmt.Errorf("%s: column %d is called %.40q, as an earlier one is: give each a name of its own%s", s.Where(header), c+1, name, s.joinAdvice(header, c))
		}
		if kept, s.Columns = append(kept, c), append(s.Columns, name); len(kept) > MaxColumns {
			return nil, fmt.Errorf("%s: %w", s, errTooLarge)
		}
	}
	return kept, nil
}

// joinAdvice is for a column that may lie under a header which groups several, with its own name in the next row.
func (s *Sheet) joinAdvice(header Row, column int) string {
	groups := filled(header.Cells[:min(column+1, len(header.Cells))])
	if len(groups) == 0 || len(s.Rows) == 0 || column >= len(s.Rows[0].Cells) || blank(s.Rows[0].Cells[column]) {
		return ""
	}
	return fmt.Sprintf("; if the header takes two rows, join them into one, with names such as %.60q",
		strings.TrimSpace(groups[len(groups)-1])+" "+strings.TrimSpace(s.Rows[0].Cells[column]))
}
