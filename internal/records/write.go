package records

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"xinfotabs/internal/atomicfile"
)

// Write replaces the file with the sheet, in the format that its extension names.
func Write(path string, sheet Sheet) error {
	return atomicfile.Write(path, func(w io.Writer) error { return Encode(w, extension(path), sheet) })
}

// Encode writes ".csv" or ".xlsx" for spreadsheets, in which no text is a formula, or ".tsv",
// ".jsonl" or ".json" for programs. Read gives the same cells back, but for rows that are all
// blank and, in CSV and TSV, a carriage return, which becomes a line feed.
func Encode(w io.Writer, extension string, sheet Sheet) error {
	switch extension {
	case ".csv":
		// Without the mark, Excel reads UTF-8 as the system's code page.
		if _, err := io.WriteString(w, "\uFEFF"); err != nil {
			return err
		}
		return encodeDelimited(w, ',', sheet, guard)
	case ".tsv":
		return encodeDelimited(w, '\t', sheet, func(cell string) string { return cell })
	case ".xlsx":
		return EncodeWorkbook(w, sheet)
	case ".jsonl", ".ndjson":
		return encodeObjects(w, sheet, "", "\n", "\n")
	case ".json":
		switch sheet.Frame {
		case Bare:
			return Encode(w, ".jsonl", sheet)
		case UnderData:
			return encodeObjects(w, sheet, "{\"data\": [\n", ",\n", "\n]}\n")
		}
		return encodeObjects(w, sheet, "[\n", ",\n", "\n]\n")
	}
	return fmt.Errorf("cannot write a %q file: use .csv, .tsv, .xlsx or .jsonl", extension)
}

// A field is a column's latest cell as it was written. The next row's is often the same, and may be a whole table.
type field struct {
	cell    string
	kind    Kind
	written []byte
}

func (f *field) holds(cell string, kind Kind) bool {
	same := f.written != nil && f.cell == cell && f.kind == kind
	f.cell, f.kind = cell, kind
	return same
}

func encodeDelimited(w io.Writer, separator rune, sheet Sheet, escape func(string) string) error {
	var quoted bytes.Buffer
	var line []byte
	quoter, fields := csv.NewWriter(&quoted), make([]field, max(len(sheet.Columns), 1))
	quoter.Comma = cmp.Or(rune(sheet.Separator), separator)
	return sheet.asGrid().each(func(row Row) error {
		line = line[:0]
		for c, cell := range row.Cells {
			if f := &fields[c]; !f.holds(cell, Text) {
				quoted.Reset()
				if err := quoter.WriteAll([][]string{{escape(cell)}}); err != nil {
					return err
				}
				f.written = append(f.written[:0], quoted.Bytes()...)
			}
			if line = append(line, fields[c].written...); c < len(row.Cells)-1 {
				line[len(line)-1] = byte(quoter.Comma) // Each cell was written as a line.
			}
		}
		_, err := w.Write(line)
		return err
	})
}

// asGrid puts the title, if there is one, and the header among the rows.
func (s Sheet) asGrid() Sheet {
	top := []Row{{Cells: s.Columns}}
	if s.Title != "" {
		top = slices.Insert(top, 0, Row{Cells: []string{s.Title}})
	}
	s.Rows = append(top, s.Rows...)
	return s
}

// guard puts an apostrophe before text that a spreadsheet would run as a formula. Text that
// looks guarded gets one too, so that unguard is exact.
func guard(cell string) string {
	if formulaLike(cell) {
		return "'" + cell
	}
	return cell
}

func unguard(cell string) string {
	if rest, ok := strings.CutPrefix(cell, "'"); ok && formulaLike(rest) {
		return rest
	}
	return cell
}

func formulaLike(cell string) bool {
	cell = strings.TrimLeft(cell, "' \t\r\n")
	if len(cell) < 2 || !strings.Contains("=+-@", cell[:1]) {
		return false
	}
	_, err := strconv.ParseFloat(cell, 64)
	return err != nil || strings.Trim(cell, "+-.0123456789") != ""
}
