package translatetest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"xinfotabs/translate"
)

// Conform checks the contract of translate.Backend, a subtest for each rule, and closes the
// backend. It must read English and keep figures, and is sent about twenty short texts.
func Conform(t *testing.T, backend translate.Backend) {
	t.Helper()
	for _, rule := range rules {
		t.Run(rule.name, func(t *testing.T) {
			if err := rule.check(t.Context(), backend); err != nil {
				t.Error(err)
			}
		})
	}
}

var rules = []struct {
	name  string
	check func(context.Context, translate.Backend) error
}{
	{"Info is complete", describesItself},
	{"results are in order and blank stays blank", keepsOrder},
	{"batch mates and concurrent calls change nothing", ignoresMates},
	{"an empty batch is fine", takesNothing},
	{"a prefix and terms are honoured if Info says so", honours},
	{"a translation that was cut says so", ownsUpToACut},
	{"cancelling stops it", heedsCancelling},
	{"it can be closed twice", closes},
}

const sentence = "The bridge opened in 1931."

func mixedBatch() []translate.Request {
	return []translate.Request{
		{Text: sentence},
		{Text: ""},
		{Text: "She was born in 1874.\nShe was a painter.", Search: translate.Search{Beam: 2}},
		{Text: " \t"},
		{Text: `Album | Length | 52 "minutes"`, Search: translate.Search{Beam: 1}},
	}
}

func describesItself(_ context.Context, backend translate.Backend) error {
	info := backend.Info()
	return unless(info.Model != "" && info.Signature != "" && info.BatchSize > 0 && info.Concurrency > 0,
		"Info needs a Model, a Signature, a BatchSize and a Concurrency: %+v", info)
}

func keepsOrder(ctx context.Context, backend translate.Backend) error {
	batch := mixedBatch()
	got, err := texts(ctx, backend, batch...)
	for i, figure := range []string{"1931", "", "1874", "", "52"}[:len(got)] {
		translated := strings.Contains(got[i], figure) && got[i] != batch[i].Text
		err = errors.Join(err, unless(figure == "" && got[i] == "" || figure != "" && translated, "%q gave %q", batch[i].Text, got[i]))
	}
	return errors.Join(err, unless(reflect.DeepEqual(batch, mixedBatch()), "the batch was changed to %+v", batch))
}

func ignoresMates(ctx context.Context, backend translate.Backend) error {
	together, err := texts(ctx, backend, mixedBatch()...)
	faults := make([]error, len(together))
	var calls sync.WaitGroup
	for i := range together {
		calls.Go(func() {
			alone, err := texts(ctx, backend, mixedBatch()[i])
			faults[i] = errors.Join(err, unless(slices.Equal(alone, together[i:i+1]), "%q alone, %q in a batch", alone, together[i]))
		})
	}
	calls.Wait()
	return errors.Join(append(faults, err)...)
}

func takesNothing(ctx context.Context, backend translate.Backend) error {
	_, err := texts(ctx, backend)
	return err
}

func honours(ctx context.Context, backend translate.Backend) error {
	const prefix, term = "Bau | Start |", "Viadukt"
	got, err := texts(ctx, backend, translate.Request{Text: "Bridge | Opened | in 1931", Prefix: prefix}, translate.Request{Text: sentence, Terms: []string{term}})
	if err != nil {
		return err
	}
	info := backend.Info()
	return errors.Join(
		unless(strings.Contains(got[0], "1931") && (!info.HonoursPrefix || strings.HasPrefix(got[0], prefix)), "with the prefix %q, got %q", prefix, got[0]),
		unless(!info.HonoursTerms || strings.Contains(got[1], term), "with the term %q, got %q", term, got[1]))
}

func ownsUpToACut(ctx context.Context, backend translate.Backend) error {
	whole, err := texts(ctx, backend, translate.Request{Text: sentence})
	if err != nil {
		return err
	}
	got, err := backend.Translate(ctx, []translate.Request{{Text: sentence, Search: translate.Search{MaxTokens: 2}}})
	return unless(err == nil && len(got) == 1 && (got[0].Text == whole[0] || got[0].Cut || got[0].Err != nil), "with MaxTokens 2, got %+v, %v", got, err)
}

func heedsCancelling(ctx context.Context, backend translate.Backend) error {
	ctx, cancel := context.WithCancel(ctx)
	cancel()
	_, err := backend.Translate(ctx, mixedBatch())
	return unless(errors.Is(err, context.Canceled), "got the error %v, want one that wraps ctx.Err()", err)
}

func closes(_ context.Context, backend translate.Backend) error {
	info := backend.Info()
	return errors.Join(backend.Close(), backend.Close(), unless(backend.Info() == info, "Info changed from %+v", info))
}

// texts gives a translation for each request, or none and an error.
func texts(ctx context.Context, backend translate.Backend, batch ...translate.Request) (all []string, err error) {
	results, err := backend.Translate(ctx, batch)
	if err := errors.Join(err, unless(len(results) == len(batch), "%d results for %d requests", len(results), len(batch))); err != nil {
		return nil, err
	}
	for i, result := range results {
		if result.Err != nil {
			return nil, fmt.Errorf("%q: %w", batch[i].Text, result.Err)
		}
		all = append(all, result.Text)
	}
	return all, nil
}

func unless(holds bool, format string, values ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(format, values...)
}
