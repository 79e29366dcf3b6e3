package tokenizer

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"xinfotabs/internal/testenv"
)

func BenchmarkOpen(b *testing.B) {
	for _, name := range []string{t5Small, bertNER, multilingualMiniLM} {
		dir := fetch(b, name)
		b.Run(filepath.Base(name), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				check(b, openAny(dir, name != t5Small, ""))
			}
		})
	}
}

// BenchmarkScripts gives each kind of segmenter a short and a long text with no spaces. The
// two rates should be alike.
func BenchmarkScripts(b *testing.B) {
	corpora := testenv.Corpora(b)
	for family, ids := range map[string]func(string) []int32{
		"T5":     direction(b, fetch(b, t5Small), "en", "de").Source,
		"Marian": direction(b, filepath.Join(corpora, "tokenizers", "opus-mt-tc-big-fr-en"), "fr", "en").Source,
		"M2M100": direction(b, filepath.Join(corpora, "tokenizers", "m2m100_418M"), "en", "zh").Source,
		"BART":   direction(b, tiny("bart"), "en", "de").Source,
		"BERT":   encoder(b, fetch(b, bertNER)).IDs,
		"MPNet":  encoder(b, tiny("mpnet")).IDs,
		"XLM-R":  encoder(b, fetch(b, multilingualMiniLM)).IDs,
	} {
		for _, language := range []string{"en", "zh", "ar"} {
			unspaced := strings.Join(strings.Fields(string(read(b, corpora, "ntrex/"+language+".txt"))), "")
			for _, size := range []int{1000, 100_000} {
				text := strings.Repeat(unspaced, size/len(unspaced)+1)[:size]
				b.Run(fmt.Sprint(family, "/", language, "/", size), func(b *testing.B) {
					b.SetBytes(int64(size))
					for b.Loop() {
						ids(text)
					}
				})
			}
		}
	}
}
