package records

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The limits of one file. MaxBytes also holds for what an xlsx or Parquet file unpacks to.
const (
	MaxBytes   = 1 << 30
	MaxCells   = 50_000_000
	MaxColumns = 2000
	MaxDepth   = 32
)

// Optional goes before the names of a column that helps to find the header, but need not be there. It keeps its own name.
const Optional = "?|"

// ErrNoColumn is in the error for a file that lacks a required column.
var ErrNoColumn = errors.New("no column")

var errTooLarge = fmt.Errorf("over the limit of 1 GiB, %d columns or %d million cells for one file: split it", MaxColumns, MaxCells/1_000_000)

// Supported tells whether the file's extension is that of a format which this package reads.
func Supported(path string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson", ".json", ".parquet"}, extension(path))
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Read gives the one sheet that has the required columns. Each is found as by Find, and takes its
// first name. The extension gives the format; a file with an unknown one is CSV, TSV or JSON Lines.
func Read(path string, required ...string) (Sheet, error) { return only(ReadAll(path, required...)) }

// Parse is Read for a file in memory that began as one of ours, so a CSV file's guards come off however it was saved since.
func Parse(path string, data []byte, required ...string) (Sheet, error) {
	return only(parse(path, string(data), required, true))
}

// ReadAll is Read for a workbook in which several sheets may have the columns.
func ReadAll(path string, required ...string) ([]Sheet, error) {
	data, err := load(path)
	if err != nil {
		return nil, err
	}
	return parse(path, data, required, false)
}

// load gives a string, which need not be copied again to be text.
func load(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	var data strings.Builder
	if info.Size() <= MaxBytes {
		data.Grow(int(info.Size()))
		_, err = io.Copy(&data, io.LimitReader(file, MaxBytes+1)) // A pipe has no size.
	}
	if max(info.Size(), int64(data.Len())) > MaxBytes {
		return "", fmt.Errorf("%s: %w", path, errTooLarge)
	}
	return data.String(), err
}

func only(sheets []Sheet, err error) (Sheet, error) {
	if err != nil {
		return Sheet{}, err
	}
	if len(sheets) > 1 {
		return Sheet{}, fmt.Errorf("%s: sheets %q and %q could both be the one to read: keep one, or save each as a file", sheets[0].Path, sheets[0].Name, sheets[1].Name)
	}
	if sheets[0].Repeated != nil {
		return Sheet{}, sheets[0].Repeated
	}
	return sheets[0], nil
}

func parse(path, data string, required []string, ours bool) ([]Sheet, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%s: %w", path, errTooLarge)
	}
	var sheet Sheet
	var err error
	switch extension(path) {
	case ".xlsx":
		return parseWorkbook(path, data, required)
	case ".xls", ".ods", ".numbers":
		err = fmt.Errorf("%s: this kind of spreadsheet cannot be read: save it as xlsx or CSV", path)
	case ".parquet":
		sheet, err = parseParquet(path, data, required)
	default:
		sheet, err = parseText(path, data, required, ours)
	}
	if err != nil {
		return nil, err
	}
	return []Sheet{sheet}, nil
}
