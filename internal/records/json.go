package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"xinfotabs/internal/problem"

	"github.com/tidwall/gjson"
)

// parseJSON reads objects, one after another or in a list. Its columns are their fields, in the order first seen.
func parseJSON(path, text string, required []string) (Sheet, error) {
	reader := objectReader{Sheet: Sheet{Path: path, Frame: Bare}, places: map[string]int{}}
	if err := reader.read(text); err != nil {
		return Sheet{}, err
	}
	sheet := reader.Sheet
	if len(sheet.Rows) == 0 {
		return Sheet{}, fmt.Errorf("%s is empty: it needs a JSON object on each line", path)
	}
	for i := range sheet.Rows {
		sheet.Rows[i].widen(len(sheet.Columns))
	}
	err := sheet.require(required)
	return sheet, err
}

type objectReader struct {
	Sheet
	places   map[string]int
	problems problem.List
}

func (r *objectReader) read(text string) error {
	line, counted := 1, 0
	rowAt := func(offset int) Row {
		offset = max(offset, counted)
		line, counted = line+strings.Count(text[counted:offset], "\n"), offset
		return Row{Line: line}
	}
	for offset, faults := 0, 0; ; {
		offset = len(text) - len(strings.TrimLeft(text[offset:], " \t\n\uFEFF")) // Joined files leave marks inside.
		var raw json.RawMessage
		err := json.NewDecoder(strings.NewReader(text[offset:])).Decode(&raw)
		if errors.Is(err, io.EOF) {
			return r.problems.Err()
		}
		if err != nil {
			// After a fault, the next record can be found only if each starts a line.
			next := strings.Index(text[offset:], "\n{")
			if fault, ok := errors.AsType[*json.SyntaxError](err); ok && (next < 0 || int(fault.Offset) <= next) {
				rowAt(offset + int(fault.Offset) - 1)
			}
			r.Blame(&r.problems, rowAt(offset), "not valid JSON (%w): write each record as one JSON object, with null for NaN", err)
			if offset, faults = offset+next+1, faults+1; next < 0 || faults > problem.MostListed {
				return r.problems.Err()
			}
			continue
		}
		value := gjson.Parse(text[offset : offset+len(raw)])
		if data := value.Get("data"); data.IsArray() && data.Get("0").IsObject() && len(value.Map()) == 1 && blank(text[offset+len(raw):]) {
			value, r.Frame = data, UnderData
		} else if value.IsArray() {
			r.Frame = InList
		}
		objects := []gjson.Result{value}
		if value.IsArray() {
			objects = nil
			value.ForEach(func(_, object gjson.Result) bool { objects = append(objects, object); return true })
		}
		for _, object := range objects {
			row := rowAt(offset + object.Index)
			if err := r.add(row, object); errors.Is(err, errTooLarge) {
				return fmt.Errorf("%s: %w", r.Where(row), err)
			} else if err != nil {
				r.Blame(&r.problems, row, "%w", err)
			}
		}
		offset += len(raw)
	}
}

func (r *objectReader) add(row Row, object gjson.Result) (err error) {
	if !object.IsObject() {
		return fmt.Errorf("%.40s is not a JSON object: write each record as {\"column\": value, ...}", object.Raw)
	}
	if err := CheckJSON(object.Raw); err != nil {
		return err
	}
	row.widen(len(r.Columns))
	object.ForEach(func(key, value gjson.Result) bool {
		at, known := r.places[key.Str]
		if !known {
			at, r.places[key.Str], r.Columns = len(r.Columns), len(r.Columns), append(r.Columns, key.Str)
			row.widen(at + 1)
		}
		if at >= MaxColumns || len(r.Columns)*len(r.Rows) > MaxCells {
			err = errTooLarge
		} else if row.Kinds[at] != Absent {
			err = fmt.Errorf("the field %.40q comes twice: keep one", key.Str)
		}
		row.Cells[at], row.Kinds[at] = CellOf(value)
		return err == nil
	})
	r.Rows = append(r.Rows, row)
	return err
}

func (r *Row) widen(columns int) {
	r.Kinds = append(r.Kinds, make([]Kind, len(r.Cells)-len(r.Kinds))...)
	for len(r.Cells) < columns {
		r.Cells, r.Kinds = append(r.Cells, ""), append(r.Kinds, Absent)
	}
}
