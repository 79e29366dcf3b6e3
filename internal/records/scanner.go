package records

import (
	"fmt"
	"slices"
	"strings"
)

// A scanner splits delimited text. It differs from encoding/csv in one way: a cell that starts with a
// quote but is not a quoted cell, such as `"Help!" is a song`, is text. That package either refuses
// such a cell or runs it on into later lines, and TSV files are full of them.
type scanner struct {
	text      string
	line      int
	separator byte
}

// rows gives the rows that are not blank, up to a limit. With an error it gives those before the fault.
func (s scanner) rows(limit int) ([]Row, error) {
	var rows []Row
	texts := pool{}
	for cells := 0; s.text != "" && len(rows) < limit; {
		row, before := Row{Line: s.line}, s.text
		for last := false; !last; cells++ {
			cell, err := s.cell()
			if cells > MaxCells {
				err = errTooLarge
			}
			if err != nil {
				return rows, fmt.Errorf("line %d: %w", s.line, err)
			}
			row.Cells = append(row.Cells, texts.keep(cell))
			last = s.text == "" || s.text[0] == '\n'
			s.text = s.text[min(1, len(s.text)):]
		}
		if s.swallowedRows(before[:len(before)-len(s.text)], row) {
			return rows, fmt.Errorf(`line %d: a cell starts with " and runs on to line %d, though each of those lines could be a row: `+
				`if the quote is part of the text, put the cell in quotes and double the quote inside it`, row.Line, s.line)
		}
		if s.line++; slices.ContainsFunc(row.Cells, func(cell string) bool { return !blank(cell) }) {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// swallowedRows tells whether two stray quotes may have joined lines of a TSV file into one row.
func (s *scanner) swallowedRows(source string, row Row) bool {
	if s.separator != '\t' || s.line == row.Line || len(row.Cells) == 1 {
		return false
	}
	for line := range strings.Lines(source) {
		if !blank(line) && strings.Count(line, "\t") < len(row.Cells)-1 {
			return false
		}
	}
	return true
}

// cell reads up to the next separator or line end, and leaves that.
func (s *scanner) cell() (string, error) {
	start := s.text
	if s.separator != '\t' {
		start = strings.TrimLeft(start, " ")
	}
	opens := strings.HasPrefix(start, `"`)
	if opens {
		if end := closingQuote(start); end > 0 {
			rest := start[end+1:]
			if s.separator != '\t' {
				rest = strings.TrimLeft(rest, " ")
			}
			if rest == "" || rest[0] == '\n' || rest[0] == s.separator {
				s.text, s.line = rest, s.line+strings.Count(start[:end], "\n")
				return strings.ReplaceAll(start[1:end], `""`, `"`), nil
			}
		}
	}
	end := 0
	for end < len(s.text) && s.text[end] != s.separator && s.text[end] != '\n' {
		end++
	}
	cell := s.text[:end]
	if opens && s.separator != '\t' && strings.Count(cell, `"`)%2 == 1 {
		return "", fmt.Errorf(`the cell %.40q starts with " but does not end with it: put the whole cell in quotes, and double the quotes inside it`, cell)
	}
	s.text = s.text[end:]
	return cell, nil
}

// closingQuote finds the first quote after the opening one that is not doubled, or gives -1.
func closingQuote(text string) int {
	for at := 1; ; at += 2 {
		next := strings.IndexByte(text[at:], '"')
		if next < 0 {
			return -1
		}
		if at += next; !strings.HasPrefix(text[at:], `""`) {
			return at
		}
	}
}
