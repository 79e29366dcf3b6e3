package wdc

import (
	"io"
	"regexp"
	"sync"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/problem"
	"xinfotabs/internal/records"
)

var hasRelation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[^\[{]*\{(?s:.*)"relation"\s*:\s*\[\s*\[`) })

// Layout is a JSON file, or a folder of them.
func Layout() dataset.Layout {
	return tablefile.Format{
		Name: "wdc", Description: "Web Data Commons tables", Needs: `JSON files that each have a "relation"`,
		Extensions: []string{".json"}, Mark: hasRelation, Parse: parse, Write: write,
		TableColumns: append(dataset.Strings("url", "page_title"), dataset.Column{Name: "metadata", Type: dataset.JSON}),
	}.Layout()
}

func parse(path, name string, data []byte, problems *problem.List) tablefile.Content {
	page, err := Parse(path, data)
	if problems.Note(err) {
		return tablefile.Content{}
	}
	page.Table.ID, page.Table.Extra = name, []dataset.Datum{{Text: page.URL}, {Text: page.PageTitle}, {Text: page.rest}}
	return tablefile.Content{Tables: []dataset.Table{page.Table}}
}

func write(w io.Writer, content tablefile.Content) error {
	table := content.Tables[0]
	rest := gjson.Parse(table.Extra[2].Text)
	var members []string
	for key, value := range rest.ForEach {
		if key.Str == "relation" {
			value.Raw = relation(table, isVertical(rest.Get("tableOrientation")))
		} else if key.Str == "title" && table.TitleAt != dataset.NoTitle {
			value.Raw = records.Quote(table.Title)
		}
		members = append(members, key.Raw+":"+value.Raw)
	}
	return tablefile.Text(tablefile.Object(members...))(w)
}

func relation(table dataset.Table, vertical bool) string {
	var columns [][]dataset.Cell
	for _, cell := range table.Cells {
		column := cell.Column
		if vertical {
			column = cell.Row
		}
		for len(columns) <= column {
			columns = append(columns, nil)
		}
		columns[column] = append(columns[column], cell)
	}
	return tablefile.List(columns, func(column []dataset.Cell) string {
		return tablefile.List(column, func(cell dataset.Cell) string {
			if cell.Kept {
				return "null"
			}
			return records.Quote(cell.Text)
		})
	})
}
