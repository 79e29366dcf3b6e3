package records

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/problem"
	"xinfotabs/internal/textfile"
)

// parseJSON reads objects, one after another or in a list. Its columns are their fields, in the order first seen.
func parseJSON(path, text string, required []string) (Sheet, error) {
	r := newObjectReader(Sheet{Path: path, Frame: Bare}, &textfile.Numbered{Text: text})
	if err := r.readAll(); err != nil {
		return Sheet{}, err
	}
	return r.finish(required)
}

type objectReader struct {
	Sheet
	source   *textfile.Numbered
	places   map[string]int
	texts    pool
	problems problem.List
}

func newObjectReader(sheet Sheet, source *textfile.Numbered) *objectReader {
	return &objectReader{Sheet: sheet, source: source, places: map[string]int{}, texts: pool{}}
}

func (r *objectReader) readAll() error {
	for offset, faults := 0, 0; ; {
		rest := strings.TrimLeft(r.source.Text[offset:], " \t\n\uFEFF") // Joined files leave marks inside.
		if offset = len(r.source.Text) - len(rest); rest == "" {
			return nil
		}
		raw, checked, err := firstValue(rest)
		if err != nil {
			// After a fault, the next record can be found only if each starts a line.
			at, next := offset, strings.Index(rest, "\n{")
			if fault, ok := errors.AsType[*json.SyntaxError](err); ok && (next < 0 || int(fault.Offset) <= next) {
				at += max(int(fault.Offset)-1, 0)
			}
			r.Blame(&r.problems, Row{Line: r.source.Line(at)}, "not valid JSON (%w): write each record as one JSON object, with null for NaN", err)
			if offset, faults = offset+next+1, faults+1; next < 0 || faults > problem.MostListed {
				return r.problems.Err()
			}
			continue
		}
		value := gjson.Parse(raw)
		if value.IsArray() {
			r.Frame = InList
		} else if blank(rest[len(raw):]) && ListsObjects(value.Get("data")) && len(value.Map()) == 1 {
			value, r.Frame = value.Get("data"), UnderData
		}
		if err := r.addAll(value, offset, checked); err != nil {
			return err
		}
		offset += len(raw)
	}
}

// firstValue gives the value that text starts with, and tells whether it passed CheckJSON.
func firstValue(text string) (raw string, checked bool, err error) {
	if raw = gjson.Get(text, "..0").Raw; strings.HasPrefix(text, raw) && CheckJSON(raw) == nil && gjson.Valid(raw) {
		return raw, true, nil
	}
	// This is several times slower, but says what is wrong.
	var message json.RawMessage
	err = json.NewDecoder(strings.NewReader(text)).Decode(&message)
	return text[:len(message)], false, err
}

// addAll takes a record or a list of them, whose Index counts from offset. It stops only at a limit.
func (r *objectReader) addAll(value gjson.Result, offset int, checked bool) error {
	objects := value.ForEach
	if !value.IsArray() {
		objects = func(visit func(_, object gjson.Result) bool) { visit(gjson.Result{}, value) }
	}
	for _, object := range objects {
		row := Row{Line: r.source.Line(offset + object.Index)}
		if err := r.add(row, object, checked); errors.Is(err, errTooLarge) {
			return fmt.Errorf("%s: %w", r.Where(row), err)
		} else if err != nil {
			r.Blame(&r.problems, row, "%w", err)
		}
	}
	return nil
}

func (r *objectReader) add(row Row, object gjson.Result, checked bool) error {
	if !object.IsObject() {
		return fmt.Errorf("%.40s is not a JSON object: write each record as {\"column\": value, ...}", object.Raw)
	}
	if !checked {
		if err := CheckJSON(object.Raw); err != nil {
			return err
		}
	}
	row.widen(len(r.Columns))
	for key, value := range object.ForEach {
		at, known := r.places[key.Str]
		if !known {
			at, r.places[key.Str], r.Columns = len(r.Columns), len(r.Columns), append(r.Columns, r.texts.keep(key.Str))
			row.widen(at + 1)
		}
		if at >= MaxColumns || len(r.Columns)*len(r.Rows) > MaxCells {
			return errTooLarge
		} else if row.Kinds[at] != Absent {
			return fmt.Errorf("the field %.40q comes twice: keep one", key.Str)
		}
		cell, kind := CellOf(value)
		row.Cells[at], row.Kinds[at] = r.texts.keep(cell), kind
	}
	r.Rows = append(r.Rows, row)
	return nil
}

func (r *objectReader) finish(required []string) (Sheet, error) {
	if err := r.problems.Err(); err != nil {
		return Sheet{}, err
	}
	if len(r.Rows) == 0 {
		return Sheet{}, fmt.Errorf("%s is empty: it needs a JSON object on each line", r.Path)
	}
	for i := range r.Rows {
		r.Rows[i].widen(len(r.Columns))
	}
	err := r.require(required)
	return r.Sheet, err
}
