package infotabs

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/textfile"
)

// A tsvFile has a cell for each column in each record, and the line that each record starts on.
type tsvFile struct {
	columns []string
	records [][]string
	lines   []int
}

// readTSV reads tab-separated text with CSV's quoting, or CSV if the file is named so. The
// required columns may be spelled in any case, and come back as they were asked for.
func readTSV(path string, required ...string) (tsvFile, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return tsvFile{}, err
	}
	separator := '\t'
	if filepath.Ext(path) == ".csv" {
		separator = ','
	}
	if err := checkQuotes(text, separator); err != nil {
		return tsvFile{}, fmt.Errorf("%s, %w", path, err)
	}
	var file tsvFile
	reader := newReader(text, separator)
	reader.LazyQuotes = true
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return tsvFile{}, fmt.Errorf("%s: %w", path, err)
		}
		line, _ := reader.FieldPos(0)
		if err := file.add(record, line, required); err != nil {
			return tsvFile{}, fmt.Errorf("%s, line %d: %w", path, line, err)
		}
	}
	if file.columns == nil {
		return tsvFile{}, fmt.Errorf("%s is empty: it needs a header line with %s", path, strings.Join(required, ", "))
	}
	return file, nil
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	return reader
}

// checkQuotes refuses a cell that starts with a quote and does not end with it, which a lazy
// reader would run on into later lines. A quote elsewhere in a cell is plain text.
func checkQuotes(text string, separator rune) error {
	for reader := newReader(text, separator); ; {
		_, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok && errors.Is(err, csv.ErrQuote) {
			return fmt.Errorf(`line %d: a cell starts with " but does not end with it: separate cells with tabs, `+
				`put the whole cell in quotes, and double the quotes inside it`, fault.StartLine)
		}
	}
}

func (f *tsvFile) add(record []string, line int, required []string) (err error) {
	// Spreadsheets pad with empty rows, and with empty cells beyond the last column.
	filled := len(record)
	for filled > 0 && strings.TrimSpace(record[filled-1]) == "" {
		filled--
	}
	switch {
	case filled == 0:
	case f.columns == nil:
		f.columns, err = header(record[:filled], required)
	case filled > len(f.columns) || len(record) < len(f.columns):
		err = fmt.Errorf("%d cells, but the header has %d: add the missing tabs, or quote a cell that holds a tab or a line break", len(record), len(f.columns))
	default:
		f.records, f.lines = append(f.records, record[:len(f.columns)]), append(f.lines, line)
	}
	return err
}

func header(cells, required []string) ([]string, error) {
	var columns []string
	for i, cell := range cells {
		column := strings.TrimSpace(cell)
		if at := slices.IndexFunc(required, func(name string) bool { return strings.EqualFold(column, name) || strings.EqualFold(column, name+"s") }); at >= 0 {
			column = required[at]
		} else if i == 0 && column == "" {
			column = "index" // As pandas writes it.
		}
		if column == "" || slices.ContainsFunc(columns, func(other string) bool { return strings.EqualFold(other, column) }) {
			return nil, fmt.Errorf("column %d is called %q: give each column a name of its own in the first line", i+1, column)
		}
		columns = append(columns, column)
	}
	for _, column := range required {
		if !slices.Contains(columns, column) {
			return nil, fmt.Errorf("no column %q among %.40q: the first line must name %s, with tabs between", column, columns, strings.Join(required, ", "))
		}
	}
	return columns, nil
}
