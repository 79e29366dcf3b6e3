package server

import (
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/testenv"
	"xinfotabs/langs"
	"xinfotabs/linearize/source"
	"xinfotabs/translate"
)

// BenchmarkClients has 64 clients send a sentence at a time, and compares that with one call to the engine.
func BenchmarkClients(b *testing.B) {
	table, err := os.ReadFile(testenv.Corpora(b, "infotabs/maindata/infotabs_dev.tsv"))
	if err != nil {
		b.Fatal(err)
	}
	var sentences []string
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		if text := strings.Split(line, "\t")[2]; len(source.Split(text, langs.English, false)) == 1 {
			sentences = append(sentences, text)
		}
	}
	for _, beam := range []int{4, 1} {
		b.Run(fmt.Sprint("beam=", beam), func(b *testing.B) {
			options := small()
			options.To, options.Models.Beam, options.Embedders = []langs.Language{langs.MustParse("de")}, beam, nil
			s, address := start(b, options, "")
			var batch, served time.Duration
			for b.Loop() {
				started := time.Now()
				results, err := s.directions[0].batches.compute(b.Context(), sentences)
				if err != nil {
					b.Fatal(err)
				}
				batch, started = batch+time.Since(started), time.Now()
				replies := iter.Mapper[string, string]{MaxGoroutines: 64}.Map(sentences, func(text *string) string {
					_, reply := post(b, address+"/translate", "application/x-www-form-urlencoded", "source=en&target=de&q="+url.QueryEscape(*text))
					return reply.Get("translatedText").String()
				})
				served += time.Since(started)
				if !slices.EqualFunc(replies, results, func(reply string, result translate.Result) bool { return reply == result.Text }) {
					b.Fatal("the server's translations are not the engine's")
				}
			}
			b.ReportMetric(float64(b.N*len(sentences))/served.Seconds(), "sentences/s")
			b.ReportMetric(100*batch.Seconds()/served.Seconds(), "%-of-batch")
		})
	}
}
