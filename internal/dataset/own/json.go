package own

import (
	"strings"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/records"
)

// A member is a field of a JSON object, or an item of a list, which has no key. Both know their places in the whole text.
type member struct{ key, value gjson.Result }

func members(value gjson.Result) (all []member) {
	value.ForEach(func(key, item gjson.Result) bool {
		all = append(all, member{key, item})
		return true
	})
	return all
}

func items(value gjson.Result) (all []gjson.Result) {
	for _, item := range value.ForEach {
		all = append(all, item)
	}
	return all
}

// fields finds the members of an object as records.Find finds columns.
func fields(value gjson.Result) func(names string) gjson.Result {
	var keys []string
	if value.IsObject() {
		for key := range value.ForEach {
			keys = append(keys, key.Str)
		}
	}
	return func(names string) gjson.Result {
		if at := records.Find(keys, names); at >= 0 {
			return items(value)[at]
		}
		return gjson.Result{}
	}
}

func field(value gjson.Result, names string) gjson.Result { return fields(value)(names) }

// list writes a record as a JSON list of its cells.
func list(row records.Row) string {
	values := make([]string, len(row.Cells))
	for at, cell := range row.Cells {
		values[at] = records.ValueOf(cell, row.Kind(at))
	}
	return "[" + strings.Join(values, ",") + "]"
}

func lists(rows []records.Row) string { return tablefile.List(rows, list) }

// firstCells undoes lists for one record.
func firstCells(json string) []gjson.Result { return items(items(gjson.Parse(json))[0]) }
