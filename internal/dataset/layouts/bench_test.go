package layouts

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"xinfotabs/internal/dataset/splitfile"
)

// BenchmarkTenfold times each step on a dataset of ten times InfoTabS's size.
func BenchmarkTenfold(b *testing.B) {
	const tables, rows, examples = 27_000, 10, 240_000
	var split strings.Builder
	split.WriteString("annotater_id\ttable_id\thypothesis\tlabel\n")
	for i := range examples {
		fmt.Fprintf(&split, "A1\tT%d\tThe river was bridged before the year %d.\tE\n", i*tables/examples, i)
	}
	files := fixture{"maindata/infotabs_train.tsv": split.String()}
	for i := range tables {
		table := fmt.Sprintf(`{"title": ["River %d"]`, i)
		for r := range rows {
			table += fmt.Sprintf(`, "Tributary %d": ["Stream number %d", "%d km long"]`, r, i, i*r)
		}
		files[fmt.Sprintf("tables/json/T%d.json", i)] = table + "}"
	}
	dir := files.save(b, "en")
	data := mustRead(b, dir)
	stored := export(b, "parquet", "en", data).save(b, "en")
	for _, step := range []struct {
		name string
		run  func()
	}{
		{"read", func() { mustRead(b, dir) }},
		{"segments", func() { data.Segments() }},
		{"hash", func() { data.Hash(data.Splits[0]) }},
		{"write-parquet", func() {
			if err := splitfile.Write(io.Discard, data, data.Splits[0], nil); err != nil {
				b.Fatal(err)
			}
		}},
		{"read-parquet", func() { mustRead(b, stored) }},
	} {
		b.Run(step.name, func(b *testing.B) {
			for b.ReportAllocs(); b.Loop(); {
				step.run()
			}
		})
	}
}
