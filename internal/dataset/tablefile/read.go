// Package tablefile holds what the published layouts share: reading a table's file within limits, and
// a layout in which each file holds whole tables.
package tablefile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/records"
	"xinfotabs/internal/textfile"
)

// ReadBytes reads a file of at most limit bytes.
func ReadBytes(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a plain file: put one in its place", path)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s is over the limit of %d MiB: split it", path, limit>>20)
	}
	return os.ReadFile(path)
}

// ReadText reads a table's file.
func ReadText(path string) (string, error) {
	data, err := ReadBytes(path, dataset.MostTableBytes)
	if err != nil {
		return "", err
	}
	return textfile.Decode(path, data)
}

// Head gives the start of a file, by which its layout is known. A fault shows when the file is read.
func Head(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 1<<20))
	return strings.ReplaceAll(string(head), "\x00", "") // The marks of every layout are ASCII, even in UTF-16.
}

// A JSON is an object in which keys keep their order and may repeat, as they would not in a map.
type JSON struct {
	gjson.Result
	path string
	text textfile.Numbered
}

// ParseJSON checks the text of a file. Shape says what it should look like.
func ParseJSON(path, text, shape string) (JSON, error) {
	object := JSON{Result: gjson.Parse(text), path: path, text: textfile.Numbered{Text: text}}
	if err := records.CheckJSON(text); err != nil {
		return JSON{}, fmt.Errorf("%s: %w", path, err)
	}
	if !gjson.Valid(text) {
		fault, _ := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage)))
		if fault == nil {
			fault = &json.SyntaxError{}
		}
		return JSON{}, object.Fault(gjson.Result{Index: max(int(fault.Offset)-1, 0)}, "%v; %s", fault, shape)
	}
	if !object.IsObject() {
		return JSON{}, fmt.Errorf("%s: not an object; %s", path, shape)
	}
	return object, nil
}

// Line gives the line of a part of the object.
func (j *JSON) Line(at gjson.Result) int { return j.text.Line(at.Index) }

// Fault gives an error with the file and the line of a part of the object.
func (j *JSON) Fault(at gjson.Result, format string, args ...any) error {
	return fmt.Errorf("%s, line %d: %w", j.path, j.Line(at), fmt.Errorf(format, args...))
}

// Strings gives a JSON list of strings, and tells whether the value is one.
func Strings(list gjson.Result) (texts []string, ok bool) {
	ok = list.IsArray()
	list.ForEach(func(_, item gjson.Result) bool {
		texts, ok = append(texts, item.Str), ok && item.Type == gjson.String
		return ok
	})
	return texts, ok
}
