package tabpert

import (
	"cmp"
	"io"
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/infotabs"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/records"
)

var hasBits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`:\s*"[01]{7}"\s*}`) })

func readTable(path string) (dataset.Table, error) {
	var provenance [][]string
	titled := false
	rows, err := infotabs.ReadRows(path, tableShape, func(key string, list gjson.Result) ([]string, bool) {
		if key == dataset.TitleKey && !titled {
			titled = true
			return tablefile.Strings(list)
		}
		var values, bits []string
		for _, item := range list.Array() {
			members := item.Map()
			for value, its := range members {
				values, bits = append(values, value), append(bits, its.Str)
			}
			if len(members) != 1 || bits[len(bits)-1] == "" {
				return nil, false
			}
		}
		provenance = append(provenance, bits)
		return values, list.IsArray()
	})
	if err != nil {
		return dataset.Table{}, err
	}
	table, err := infotabs.Titled(path, rows)
	table.Extra = TableExtra(table, provenance, nil)
	return table, err
}

func files(_ string, data dataset.Dataset) (dataset.Files, error) {
	if err := cmp.Or(data.CheckLayout(Name), data.CheckFileIDs()); err != nil {
		return nil, err
	}
	files := dataset.Files{}
	for id, table := range data.Tables {
		files["tables/"+id+".json"] = func(w io.Writer) error { return writeTable(w, table) }
	}
	for _, split := range data.Splits {
		columns := slices.DeleteFunc(slices.Clone(split.Columns), func(column dataset.Column) bool { return column.Name == RelevantColumn && column.Type == dataset.List })
		files[split.Name+splitSuffix+".tsv"] = tablefile.TSV(withOwnKeys(split, data.Tables), columns)
	}
	if data.Notes[CategoriesFile] != "" {
		files[CategoriesFile] = func(w io.Writer) error { return writeCategories(w, data) }
	}
	return files, nil
}

func writeTable(w io.Writer, table dataset.Table) error {
	provenance := Provenance(table)
	return tablefile.Text(infotabs.Members(table, dataset.TitleKey, func(row int, values []string) string {
		bits := provenance[row]
		return tablefile.List(values, func(value string) string {
			its := bits[0]
			bits = bits[1:]
			return tablefile.Object(tablefile.Member(value, records.Quote(its)))
		})
	}))(w)
}

// writeCategories adds each key's translations to the categories that the key is in.
func writeCategories(w io.Writer, data dataset.Dataset) error {
	translated := map[string][]string{}
	for _, id := range slices.Sorted(maps.Keys(data.Tables)) {
		table := data.Tables[id]
		categories := gjson.Parse(table.Extra[1].Text).Array()
		for i, row := range table.Rows() {
			for _, category := range categories[i].Array() {
				translated[category.Str] = append(translated[category.Str], row.Key)
			}
		}
	}
	var members []string
	for category, list := range gjson.Parse(data.Notes[CategoriesFile]).ForEach {
		keys, _ := tablefile.Strings(list)
		for _, key := range translated[category.Str] {
			if !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
		members = append(members, tablefile.Member(category.Str, tablefile.StringList(keys)))
	}
	return tablefile.Indented(w, tablefile.Object(members...), "  ")
}
