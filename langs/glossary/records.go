package glossary

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
)

// A record is a row that is not blank, with its cells trimmed.
type record struct {
	line  int
	cells []string
}

// readRecords gives the header and the rows under it, or nil if there is no header.
// Spreadsheets save with any of three separators; the right one shows a source column.
func readRecords(text string) []record {
	for _, separator := range "\t;," {
		records, err := quotedRecords(text, separator)
		if err != nil {
			records = plainRecords(text, separator)
		}
		records = slices.DeleteFunc(records, func(r record) bool { return r.filled() == 0 })
		for i, r := range records {
			if slices.ContainsFunc(r.cells, func(cell string) bool { return fold(cell) == sourceColumn }) {
				return records[i:]
			}
			if r.filled() > 1 {
				break // Only titles may stand above the header: this may be an entry.
			}
		}
	}
	return nil
}

// quotedRecords reads text as spreadsheets write it.
func quotedRecords(text string, separator rune) ([]record, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.TrimLeadingSpace = separator != '\t' // With tabs, it would swallow empty cells.
	var records []record
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return records, nil
		} else if err != nil {
			return nil, err
		}
		line, _ := reader.FieldPos(0)
		records = append(records, newRecord(line, cells))
	}
}

// plainRecords reads text in which some quotes are part of the terms, as people type them.
// Its other lines may still be a spreadsheet's.
func plainRecords(text string, separator rune) []record {
	var records []record
	for line := range strings.Lines(text) {
		cells := strings.Split(line, string(separator))
		if quoted, err := quotedRecords(strings.TrimRight(line, " \r\n"), separator); err == nil && len(quoted) == 1 {
			cells = quoted[0].cells
		}
		records = append(records, newRecord(len(records)+1, cells))
	}
	return records
}

func newRecord(line int, cells []string) record {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return record{line, cells}
}

func (r record) filled() (count int) {
	for _, cell := range r.cells {
		if cell != "" {
			count++
		}
	}
	return count
}

// alternatives splits a cell at each "|"; "\|" is the sign itself. A lone "-" is an empty cell.
func alternatives(cell string) []string {
	var parts []string
	for part := range strings.SplitSeq(strings.ReplaceAll(cell, `\|`, "\x00"), "|") {
		if part = strings.TrimSpace(part); part != "" && part != "-" {
			parts = append(parts, strings.ReplaceAll(part, "\x00", "|"))
		}
	}
	return parts
}
