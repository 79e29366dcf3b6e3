package engine

import (
	"cmp"
	"fmt"
	"os"
	"testing"

	"xinfotabs/internal/engine/model"
	"xinfotabs/internal/engine/weights"
	"xinfotabs/internal/testenv"
	"xinfotabs/internal/textfile"
)

// These are for profiles, of the model in $BENCH_MODEL if that is set. `make bench-engine` times the whole program beside its peers.

func benchLines(b *testing.B) []string {
	return textfile.Lines(must(textfile.Read(testenv.Corpora(b, "ntrex", "en.txt"))))
}

func BenchmarkTranslate(b *testing.B) {
	lines := benchLines(b)
	d := openDirection(b, cmp.Or(os.Getenv("BENCH_MODEL"), "google-t5/t5-small"), "en", "de", Int8)
	for _, beam := range []int{1, 4} {
		b.Run(fmt.Sprint("beam", beam), func(b *testing.B) {
			var jobs []Job
			for _, line := range lines {
				jobs = append(jobs, Job{Text: line, Beam: beam})
			}
			tokens := 0
			for b.Loop() {
				for _, out := range must(d.Translate(b.Context(), jobs)) {
					tokens += len(out.Tokens)
				}
			}
			b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
		})
	}
}

func BenchmarkEmbed(b *testing.B) {
	lines := benchLines(b)
	e := must(OpenEncoder(b.Context(), fetch(b, "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"), Int8))
	defer func() { _ = e.Close() }()
	tokens := 0
	for _, line := range lines {
		tokens += len(e.tokenizer.IDs(line)) + specialTokens
	}
	for b.Loop() {
		must(e.Embed(b.Context(), lines))
	}
	b.ReportMetric(float64(b.N*tokens)/b.Elapsed().Seconds(), "tokens/s")
}

func BenchmarkPack(b *testing.B) {
	m := fetch(b, cmp.Or(os.Getenv("BENCH_MODEL"), "google-t5/t5-small"))
	a := must(model.ReadArchitecture(m.Dir))
	for b.Loop() {
		_ = must(model.Load(b.Context(), a, weights.Source{Dir: m.Dir, PackedDir: b.TempDir(), Int8: true})).Close()
	}
}
