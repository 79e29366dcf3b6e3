package own

import (
	"slices"
	"strings"

	"xinfotabs/internal/dataset/tabfact"
	"xinfotabs/internal/dataset/tablefile"

	"github.com/tidwall/gjson"
)

// isHashed knows TabFact's text for a table: a line for each row, with # between its cells.
func isHashed(text string) bool {
	first, _, more := strings.Cut(text, "\n")
	for line := range strings.Lines(strings.TrimSpace(text)) {
		if !strings.Contains(line, "#") {
			return false // It is CSV or Markdown, with a column called #.
		}
	}
	return more && strings.Contains(first, "#") && !strings.ContainsAny(text[:1], "[{<|")
}

func hashedToJSON(text string) string {
	return tablefile.List(slices.Collect(strings.Lines(text)), func(line string) string {
		return tablefile.StringList(strings.Split(strings.TrimRight(line, "\r\n"), "#"))
	})
}

func hashedFromJSON(table gjson.Result) string {
	var lines [][]string
	for _, line := range table.ForEach {
		cells, _ := tablefile.Strings(line)
		lines = append(lines, cells)
	}
	return tabfact.Text(lines, "\n")
}
