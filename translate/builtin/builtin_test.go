package builtin_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"xinfotabs/langs"
	"xinfotabs/quality"
	"xinfotabs/translate"
	"xinfotabs/translate/builtin"
	"xinfotabs/translate/translatetest"
)

func open(t testing.TB, to, precision string) *builtin.Backend {
	t.Helper()
	backend, err := builtin.Open(t.Context(), builtin.Options{Model: "google-t5/t5-small", Precision: precision, From: langs.English, To: langs.MustParse(to)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = backend.Close() })
	return backend
}

func TestConforms(t *testing.T) { translatetest.Conform(t, open(t, "de", "")) }

func TestSignaturesDiffer(t *testing.T) {
	seen := map[string]bool{}
	for _, backend := range []*builtin.Backend{open(t, "de", ""), open(t, "de", "int8"), open(t, "de", "float32"), open(t, "fr", "")} {
		seen[backend.Signature()] = true
	}
	if len(seen) != 3 {
		t.Errorf("got %v", seen)
	}
}

func TestLoadRefusesALanguageThatTheModelLacks(t *testing.T) {
	for _, to := range []string{"hi", "fr-CA"} {
		if err := open(t, to, "").Load(t.Context()); !strings.Contains(fmt.Sprint(err), "t5-small") {
			t.Errorf("%s gave %v", to, err)
		}
	}
}

func TestOpenSaysWhichOptionIsMissing(t *testing.T) {
	for want, options := range map[string]builtin.Options{
		"From and To": {Model: "google-t5/t5-small", To: langs.MustParse("de")},
		"no model":    {From: langs.English, To: langs.MustParse("de")},
	} {
		if _, err := builtin.Open(t.Context(), options); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%+v gave %v, want %q", options, err, want)
		}
	}
}

func TestForcingItsOwnTranslationGivesTheSameLikelihood(t *testing.T) {
	backend := open(t, "de", "")
	const source = "The bridge opened in 1931."
	long := strings.Repeat("many words ", 50000)
	results, err := backend.Translate(t.Context(), []translate.Request{{Text: source}, {Text: long}})
	if err != nil || results[1].Err == nil {
		t.Fatal("a text that is too long must fail alone:", err)
	}
	scores, err := quality.NewLikelihood(backend).Score(t.Context(), []quality.Sample{{Source: source, Translation: results[0].Text}, {Source: long, Translation: "viel"}})
	if own := quality.MeanLogProb(results[0].Tokens); err != nil || !(math.Abs(own-scores[0]) < 0.01) || !math.IsNaN(scores[1]) {
		t.Errorf("its own is %v; forced, %v, %v", own, scores, err)
	}
}

func ExampleOpen() {
	ctx := context.Background()
	backend, err := builtin.Open(ctx, builtin.Options{Model: "google-t5/t5-small", From: langs.English, To: langs.MustParse("de")})
	if err != nil {
		panic(err)
	}
	defer func() { _ = backend.Close() }()

	results, err := backend.Translate(ctx, []translate.Request{{Text: "The house is wonderful."}})
	if err != nil {
		panic(err)
	}
	fmt.Println(results[0].Text)
	// Output: Das Haus ist wunderbar.
}
