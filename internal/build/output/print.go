package output

import (
	"io"
	"strings"
	"text/tabwriter"

	"xinfotabs/translate"
)

// UsageNotes has a note on what servers billed, or none if they billed nothing.
func UsageNotes(used translate.Usage) []string {
	if used.String() == "" {
		return nil
	}
	return []string{"this run used " + used.String() + " on servers"}
}

// PrintTables aligns lines of tab-separated cells. An empty line starts another table.
func PrintTables(w io.Writer, lines, notes []string) error {
	if len(notes) > 0 {
		lines = append(lines, "")
	}
	for _, note := range notes {
		lines = append(lines, "Note: "+strings.Join(strings.Fields(note), " "))
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, strings.Join(lines, "\n")+"\n"); err != nil {
		return err
	}
	return table.Flush()
}
