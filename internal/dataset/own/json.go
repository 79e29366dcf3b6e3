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
	for _, m := range members(value) {
		all = append(all, m.value)
	}
	return all
}

// field finds a member of an object as records.Find finds a column.
func field(value gjson.Result, names string) gjson.Result {
	if !value.IsObject() {
		return gjson.Result{}
	}
	all := members(value)
	keys := make([]string, len(all))
	for i, m := range all {
		keys[i] = m.key.Str
	}
	if at := records.Find(keys, names); at >= 0 {
		return all[at].value
	}
	return gjson.Result{}
}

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
