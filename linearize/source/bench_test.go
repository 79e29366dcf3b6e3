package source_test

import (
	"testing"

	"xinfotabs/internal/apibench"
	"xinfotabs/linearize/source"
)

func BenchmarkAPI(b *testing.B) {
	for _, load := range apibench.Loads(b, 800, 10, 100) {
		apibench.Each(b, "read", load, func(_ int, pair apibench.Pair) {
			source.Read(pair.Text, source.Context{From: load.Language, Key: "Known for"})
		})
		apibench.Each(b, "split", load, func(_ int, pair apibench.Pair) { source.Split(pair.Text, load.Language, false) })
	}
}
