package translate_test

import (
	"context"
	"fmt"
	"testing"

	"xinfotabs/internal/apibench"
	"xinfotabs/translate"
)

// echo answers at once, which leaves only the cost of All.
type echo struct{ translate.Backend }

func (echo) Info() translate.Info { return translate.Info{BatchSize: 64, Concurrency: 4} }

func (echo) Translate(_ context.Context, batch []translate.Request) ([]translate.Result, error) {
	results := make([]translate.Result, len(batch))
	for i, request := range batch {
		results[i].Text = request.Text
	}
	return results, nil
}

func BenchmarkAPI(b *testing.B) {
	for _, count := range []int{1, 1000, 100_000} {
		requests := make([]translate.Request, count)
		for i := range requests {
			requests[i] = translate.Request{Text: fmt.Sprintf(`Person | Born | %d in "Lyon"`, i), Prefix: "Person | Geboren |"}
			if i%4 == 3 {
				requests[i].Terms = []string{"Lyon"}
			}
		}
		apibench.Run(b, fmt.Sprint("all/short-", count), count, func() error {
			_, err := translate.All(b.Context(), echo{}, requests, nil)
			return err
		})
	}
}
