package tabfact

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/records"
)

// harmless rids a text of what would split a cell or a line, which the files have no way to quote.
var harmless = strings.NewReplacer(separator, "＃", "\r\n", " ", "\r", " ", "\n", " ").Replace

func files(_ string, data dataset.Dataset) (dataset.Files, error) {
	if err := cmp.Or(data.CheckLayout(name), data.CheckFileIDs()); err != nil {
		return nil, err
	}
	files := dataset.Files{}
	for id, table := range data.Tables {
		files[tablesDir+"/"+id] = func(w io.Writer) error { return tablefile.Text(Text(table.Lines(), "\r\n"))(w) }
	}
	for _, split := range data.Splits {
		files[data.Notes[fileNote+split.Name]] = func(w io.Writer) error { return writeSplit(w, split, data.Tables) }
	}
	for file, text := range data.Notes {
		if !strings.HasPrefix(file, fileNote) {
			files[file] = tablefile.Text(text)
		}
	}
	for file := range files {
		if !filepath.IsLocal(file) {
			return nil, fmt.Errorf("the file %q is outside the folder: build again", file)
		}
	}
	return files, nil
}

// Text writes a table's lines as its file has them, each with the given end.
func Text(lines [][]string, end string) string {
	var text strings.Builder
	for _, line := range lines {
		for i, cell := range line {
			if i > 0 {
				text.WriteString(separator)
			}
			text.WriteString(harmless(cell))
		}
		text.WriteString(end)
	}
	return text.String()
}

func writeSplit(w io.Writer, split dataset.Split, tables map[string]dataset.Table) error {
	examples := map[string][]dataset.Example{}
	for _, e := range split.Examples {
		examples[e.TableID] = append(examples[e.TableID], e)
	}
	var members []string
	for _, id := range split.TableIDs() {
		table, own := tables[id], examples[id]
		lines := table.Lines()
		parts := []string{
			tablefile.List(own, func(e dataset.Example) string {
				if len(e.Extra) > 0 {
					return records.Quote(relink(e.Hypothesis, e.Extra[0], table, lines))
				}
				return records.Quote(e.Hypothesis)
			}),
			tablefile.List(own, func(e dataset.Example) string { return e.Label }),
		}
		if split.Columns.Index(tagsColumn) >= 0 {
			parts = append(parts, tablefile.List(own, func(e dataset.Example) string { return records.Quote(e.Extra[1].Text) }))
		}
		members = append(members, tablefile.Member(id, "["+strings.Join(append(parts, records.Quote(table.Title)), ",")+"]"))
	}
	return tablefile.Indented(w, tablefile.Object(members...), "  ")
}
