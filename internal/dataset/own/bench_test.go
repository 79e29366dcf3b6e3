package own

import (
	"fmt"
	"strings"
	"testing"

	"xinfotabs/internal/dataset"
)

// BenchmarkRead reads about as much as InfoTabS has, and ten times that, with the table in each record.
func BenchmarkRead(b *testing.B) {
	for _, tables := range []int{2700, 27_000} {
		b.Run(fmt.Sprint(tables), func(b *testing.B) {
			var text strings.Builder
			text.WriteString("-- train.jsonl --\n")
			for t := range tables {
				table := fmt.Sprintf(`{"title":"Table %d"`, t)
				for row := range 10 {
					table += fmt.Sprintf(`,"Key %d":["The value of row %[1]d in %d"]`, row, t)
				}
				for n := range 9 {
					fmt.Fprintf(&text, `{"table_id":"T%d","table":%s},"hypothesis":"This is statement %d about table %[1]d.","label":"E"}`+"\n", t, table, n)
				}
			}
			dir := folder(b, text.String())
			for b.ReportAllocs(); b.Loop(); {
				if data, err := read(dir, dataset.Options{}); err != nil || len(data.Tables) != tables {
					b.Fatal(len(data.Tables), err)
				}
			}
		})
	}
}
