package check_test

import (
	"testing"

	"xinfotabs/internal/apibench"
	"xinfotabs/langs"
	"xinfotabs/quality/check"
)

func BenchmarkAPI(b *testing.B) {
	loads := apibench.Loads(b, 800, 10, 100)
	faults := func(checker *check.Checker, pair apibench.Pair) {
		checker.Faults(check.Sample{Source: pair.English, Translation: pair.Text})
	}
	apibench.Each(b, "new-checker", loads[0], func(_ int, pair apibench.Pair) { faults(check.New(langs.English, loads[0].Language), pair) })
	for _, load := range loads {
		checker := check.New(langs.English, load.Language)
		apibench.Each(b, "check", load, func(_ int, pair apibench.Pair) { faults(checker, pair) })
	}
}
