package records

import (
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/problem"
	"xinfotabs/internal/textfile"
)

// ReadLists reads a JSON object such as {"train": [...], "dev": [...]}, with a sheet for each member that lists objects.
func ReadLists(path string, required ...string) (sheets []Sheet, err error) {
	data, err := load(path)
	if err != nil {
		return nil, err
	}
	text, err := textfile.Decode(path, data)
	if err != nil {
		return nil, err
	}
	var problems problem.List
	var beside []string
	numbered := &textfile.Numbered{Text: text}
	for key, value := range gjson.Parse(text).ForEach {
		if !ListsObjects(value) {
			beside = append(beside, key.Raw+": "+value.Raw)
			continue
		}
		r := newObjectReader(Sheet{Path: path, Name: strings.Clone(key.Str), Frame: UnderName}, numbered)
		if !problems.Note(r.addAll(value, 0, false)) {
			sheet, err := r.finish(required)
			problems.Note(err)
			sheets = append(sheets, sheet)
		}
	}
	for i := range sheets {
		sheets[i].Beside = strings.Join(beside, ",\n")
	}
	return sheets, problems.Err()
}

// ListsObjects judges a list by its first item.
func ListsObjects(value gjson.Result) bool { return value.IsArray() && value.Get("0").IsObject() }

// EncodeLists undoes ReadLists. The other members come first.
func EncodeLists(w io.Writer, sheets ...Sheet) error {
	open := "{"
	if sheets[0].Beside != "" {
		open += sheets[0].Beside + ",\n"
	}
	for _, sheet := range sheets {
		if err := encodeObjects(w, sheet, open+Quote(sheet.Name)+": [\n", ",\n", "\n]"); err != nil {
			return err
		}
		open = ",\n"
	}
	_, err := io.WriteString(w, "}\n")
	return err
}
