package tabpert

import (
	"github.com/tidwall/gjson"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/tablefile"
)

// TableColumns describes the Extra of this layout's tables.
func TableColumns() dataset.Columns {
	lists := dataset.ListOf("", dataset.Column{})
	return dataset.Columns{dataset.ListOf(ProvenanceColumn, lists), dataset.ListOf(KeyCategoriesColumn, lists)}
}

// TableExtra gives the Extra of a table whose values have the given bits, by row.
func TableExtra(table dataset.Table, provenance [][]string, categoriesByKey map[string][]string) []dataset.Datum {
	return []dataset.Datum{
		{Text: tablefile.List(provenance, tablefile.StringList)},
		{Text: tablefile.List(table.Rows(), func(row dataset.Row) string { return tablefile.StringList(categoriesByKey[row.Key]) })},
	}
}

// Provenance gives the bits of a table's values, by row.
func Provenance(table dataset.Table) (rows [][]string) {
	for _, row := range gjson.Parse(table.Extra[0].Text).ForEach {
		bits, _ := tablefile.Strings(row)
		rows = append(rows, bits)
	}
	return rows
}
