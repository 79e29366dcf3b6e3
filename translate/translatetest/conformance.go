package translatetest

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"xinfotabs/translate"
)

// Conform checks the contract of translate.Backend on one that reads English.
func Conform(t *testing.T, backend translate.Backend) {
	t.Helper()
	info := backend.Info()
	if info.Model == "" || info.Signature == "" || info.BatchSize < 1 || info.Concurrency < 1 {
		t.Errorf("Info is incomplete: %+v", info)
	}
	batch := []translate.Request{
		{Text: "The bridge opened in 1931."},
		{Text: ""},
		{Text: "She was born in 1874.\nShe was a painter.", Search: translate.Search{Beam: 2}},
		{Text: " \t"},
		{Text: `Album | Length | 52 "minutes"`, Search: translate.Search{Beam: 1}},
	}
	numbers := []string{"1931", "", "1874", "", "52"}
	together := texts(t, backend, batch)

	t.Run("results are in order and blank stays blank", func(t *testing.T) {
		for i, text := range together {
			if blank := numbers[i] == ""; !strings.Contains(text, numbers[i]) || blank != (text == "") || !blank && text == batch[i].Text {
				t.Errorf("%q gave %q", batch[i].Text, text)
			}
		}
	})
	t.Run("batch mates and concurrent calls change nothing", func(t *testing.T) {
		var calls sync.WaitGroup
		for i := range batch {
			calls.Go(func() {
				if alone := texts(t, backend, batch[i:i+1]); !slices.Equal(alone, together[i:i+1]) {
					t.Errorf("%q alone, %q in a batch", alone, together[i])
				}
			})
		}
		calls.Wait()
	})
	t.Run("an empty batch is fine", func(t *testing.T) { texts(t, backend, nil) })
	t.Run("a prefix is honoured if Info says so", func(t *testing.T) {
		text := texts(t, backend, []translate.Request{{Text: "Bridge | Opened | in 1931", Prefix: "Bau | Start |"}})[0]
		if !strings.Contains(text, "1931") || info.HonoursPrefix && !strings.HasPrefix(text, "Bau | Start |") {
			t.Errorf("got %q", text)
		}
	})
	t.Run("a translation that was cut says so", func(t *testing.T) {
		results, err := backend.Translate(t.Context(), []translate.Request{{Text: batch[0].Text, Search: translate.Search{MaxTokens: 2}}})
		if err != nil || results[0].Text != together[0] && !results[0].Cut && results[0].Err == nil {
			t.Errorf("got %+v, %v", results, err)
		}
	})
	t.Run("cancelling stops it", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := backend.Translate(ctx, batch); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
	if err := backend.Close(); err != nil || backend.Info() != info {
		t.Errorf("Close gave %v, and Info went from %+v to %+v", err, info, backend.Info())
	}
}

// texts gives a text for each request even when it fails the test.
func texts(t *testing.T, backend translate.Backend, batch []translate.Request) []string {
	t.Helper()
	out := make([]string, len(batch))
	results, err := backend.Translate(t.Context(), batch)
	if err != nil || len(results) != len(batch) {
		t.Errorf("%d results for %d requests: %v", len(results), len(batch), err)
		return out
	}
	for i, result := range results {
		if out[i] = result.Text; result.Err != nil {
			t.Errorf("%q: %v", batch[i].Text, result.Err)
		}
	}
	return out
}
