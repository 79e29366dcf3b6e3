package records

import (
	"io"
	"strings"
)

func encodeObjects(w io.Writer, sheet Sheet, open, between, end string) error {
	var line []byte
	fields := make([]field, len(sheet.Columns))
	err := sheet.each(func(row Row) error {
		line, open = sheet.appendObject(append(line[:0], open...), row, fields), between
		_, err := w.Write(line)
		return err
	})
	if line == nil {
		end = strings.TrimLeft(open+end, "\n")
	}
	if err == nil {
		_, err = io.WriteString(w, end)
	}
	return err
}

// Object writes a row as a JSON object.
func (s Sheet) Object(row Row) string {
	return string(s.appendObject(nil, row, make([]field, len(s.Columns))))
}

func (s Sheet) appendObject(json []byte, row Row, fields []field) []byte {
	json = append(json, '{')
	start := len(json)
	for c, cell := range row.Cells {
		f, kind := &fields[c], row.Kind(c)
		if kind == Absent {
			continue
		}
		if !f.holds(cell, kind) {
			if kind == JSON {
				cell = strings.ReplaceAll(cell, "\n", " ") // Its strings hold no bare line end.
			}
			f.written = appendValue(append(AppendQuote(f.written[:0], s.Columns[c]), ':'), cell, kind)
		}
		if len(json) > start {
			json = append(json, ',')
		}
		json = append(json, f.written...)
	}
	return append(json, '}')
}
