package tabpert

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/tablefile"
)

// pythonString finds the keys one by one, as some of the published lists lack a comma or a bracket.
var pythonString = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`) })

func unquote(literal string) string {
	var text strings.Builder
	for rest := literal[1 : len(literal)-1]; rest != ""; {
		r, _, tail, err := strconv.UnquoteChar(rest, literal[0])
		if err != nil {
			return text.String() + rest
		}
		text.WriteRune(r)
		rest = tail
	}
	return text.String()
}

var pythonEscapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`, "\r", `\r`)

func quote(key string) string { return "'" + pythonEscapes.Replace(key) + "'" }

// Keys gives the keys that a datum of KeysColumn lists.
func Keys(list string) (keys []string) {
	for _, literal := range pythonString().FindAllString(list, -1) {
		keys = append(keys, unquote(literal))
	}
	return keys
}

// KeyList undoes Keys.
func KeyList(keys []string) string {
	literals := make([]string, len(keys))
	for i, key := range keys {
		literals[i] = quote(key)
	}
	return "[" + strings.Join(literals, ", ") + "]"
}

// AddRelevantRows numbers the rows that each hypothesis rests on, as the numbers hold in every language.
func AddRelevantRows(split *dataset.Split, tables map[string]dataset.Table) {
	at := split.Columns.Extras().Index(KeysColumn)
	if at < 0 || split.Columns.Index(RelevantColumn) >= 0 {
		return
	}
	split.Columns = append(split.Columns, dataset.ListOf(RelevantColumn, dataset.Column{Type: dataset.Int32}))
	for i, example := range split.Examples {
		numbers := tablefile.List(Keys(example.Extra[at].Text), func(key string) string {
			rows := tables[example.TableID].Rows()
			if number := slices.IndexFunc(rows, func(row dataset.Row) bool { return row.Key == key }); number >= 0 {
				return strconv.Itoa(number)
			}
			return "null"
		})
		split.Examples[i].Extra = append(example.Extra, dataset.Datum{Text: numbers})
	}
}

// withOwnKeys names the relevant rows as the tables now do.
func withOwnKeys(split dataset.Split, tables map[string]dataset.Table) dataset.Split {
	extras := split.Columns.Extras()
	keys, relevant := extras.Index(KeysColumn), extras.Index(RelevantColumn)
	if keys < 0 || relevant < 0 {
		return split
	}
	split.Examples = slices.Clone(split.Examples)
	for i, example := range split.Examples {
		rows, numbers := tables[example.TableID].Rows(), gjson.Parse(example.Extra[relevant].Text).Array()
		split.Examples[i].Extra = slices.Clone(example.Extra)
		next := -1
		split.Examples[i].Extra[keys].Text = pythonString().ReplaceAllStringFunc(example.Extra[keys].Text, func(literal string) string {
			if next++; next >= len(numbers) || numbers[next].Type != gjson.Number || numbers[next].Uint() >= uint64(len(rows)) {
				return literal
			}
			if key := rows[numbers[next].Int()].Key; key != unquote(literal) {
				return quote(key)
			}
			return literal
		})
	}
	return split
}
