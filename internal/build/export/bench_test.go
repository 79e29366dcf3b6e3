package export

import (
	"fmt"
	"strings"
	"testing"

	"xinfotabs/internal/build/corrections/correctionstest"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
)

// BenchmarkExport writes a source and one translation, of one table and of about as many as InfoTabS has.
func BenchmarkExport(b *testing.B) {
	for tag, words := range map[string]string{"de": "Größerer Nebenfluss", "zh": "较大的支流", "ar": "الرافد الأكبر"} {
		for _, tables := range []int{1, 2700} {
			dir := b.TempDir()
			correctionstest.Publish(b, dir, rivers(tables), []string{tag}, func(_ string, row *output.Segment) {
				row.Translation, row.Risk = strings.ReplaceAll(row.Source, "Larger tributary", words), new(0.25)
			})
			for _, format := range []string{"jsonl", "csv", "xlsx", "tmx", "hub", "xinfotabs"} {
				b.Run(fmt.Sprint(tag, "/", tables, "/", format), func(b *testing.B) {
					options := Options{Dir: dir, Out: b.TempDir(), Format: format}
					for b.ReportAllocs(); b.Loop(); {
						if _, err := Run(b.Context(), options, nil); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		}
	}
}

func rivers(tables int) dataset.Dataset {
	data := dataset.Dataset{Tables: map[string]dataset.Table{}}
	var examples [][]string
	for t := range tables {
		id := fmt.Sprint("T", t)
		var rows []dataset.Row
		for r := range 9 {
			rows = append(rows, dataset.Row{Key: fmt.Sprint("Larger tributary ", r), Values: []string{fmt.Sprint("Larger tributary of ", t), fmt.Sprint(t*r, " km")}})
			examples = append(examples, []string{id, fmt.Sprintf("Larger tributary %d was bridged before the year %d.", r, t), "E"})
		}
		data.Tables[id] = dataset.Table{ID: id, Title: fmt.Sprint("River ", t), Cells: dataset.Infobox(rows)}
	}
	data.Splits = []dataset.Split{dataset.NewSplit("train", []string{dataset.TableColumn, dataset.HypothesisColumn, dataset.LabelColumn}, examples)}
	return data
}
