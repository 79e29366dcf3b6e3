package main

import (
	"context"
	"strings"
	"testing"

	"xinfotabs/linearize"
	"xinfotabs/translate"
	"xinfotabs/translate/translatetest"
)

// A phrasebook is a backend that translates word for word.
type phrasebook struct{ words *strings.Replacer }

func (phrasebook) Info() translate.Info {
	return translate.Info{Model: "phrasebook", Signature: "phrasebook v1|en>de", BatchSize: 100, Concurrency: 1}
}

func (p phrasebook) Translate(ctx context.Context, batch []translate.Request) ([]translate.Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	results := make([]translate.Result, len(batch))
	for i, request := range batch {
		results[i].Text = p.words.Replace(strings.TrimSpace(request.Text))
	}
	return results, nil
}

func (phrasebook) Close() error { return nil }

var german = phrasebook{strings.NewReplacer("bridge", "Brücke", "born", "geboren", "minutes", "Minuten", "Ferry", "Fähre", "Crossing", "Überfahrt")}

func TestPhrasebookConforms(t *testing.T) { translatetest.Conform(t, german) }

func TestPhrasebookTranslatesARow(t *testing.T) {
	place := []linearize.Entity{{Span: linearize.Span{Start: 14, End: 18}, Label: "LOC"}}
	got, kept, err := translateRow(t.Context(), german, row{"Ferry", "Crossing", "50 minutes in Oban"}, place)
	if want := (row{"Fähre", "Überfahrt", "50 Minuten in Oban"}); got != want || len(kept) != 1 || err != nil {
		t.Errorf("got %q, keeping %q, %v; want %q", got, kept, err, want)
	}
}
