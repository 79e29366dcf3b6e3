package engine

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"xinfotabs/internal/engine/model"
)

// references holds what scripts/model_reference.py took from published models.
const references = "../../testdata/reference"

func TestT5SmallTranslatesAsTransformersDoes(t *testing.T) {
	var e expected
	if err := model.ReadJSON(references, "t5-small.json", &e); err != nil {
		t.Fatal(err)
	}
	e.check(t, openDirection(t, "google-t5/t5-small", e.From, e.To, Float32))

	var sources, translations []string
	for _, c := range e.Cases {
		sources, translations = append(sources, c.Source), append(translations, c.Translation)
	}
	d, wrong := openDirection(t, "google-t5/t5-small", e.From, e.To, Int8), 0.0
	for i, out := range must(d.Force(t.Context(), sources, translations)) {
		wrong += math.Abs(likelihood(out)-e.Cases[i].Likelihood) / float64(len(e.Cases))
	}
	if !(wrong < 0.03) {
		t.Errorf("int8 moves the likelihood by %v on average", wrong)
	}
}

func TestAPrefixIsKeptAndLeftOutOfTheTokens(t *testing.T) {
	d := openDirection(t, "google-t5/t5-small", "en", "de", Int8)
	const source, prefix = "Film | Running time | 128 minutes", "Kinofilm | Länge |"
	out := must(d.Translate(t.Context(), []Job{{Text: source, Prefix: prefix}}))[0]
	if want := prefix + " 128 Minuten"; out.Text != want {
		t.Fatalf("got %q, want %q", out.Text, want)
	}
	forced := must(d.Force(t.Context(), []string{source}, []string{out.Text}))[0].Tokens
	if tail := forced[len(d.tokenizer.Target(prefix)):]; !slices.Equal(out.Tokens, tail) {
		t.Errorf("search gave %v, but forcing gives %v", out.Tokens, tail)
	}
}

func TestTermsAreWorkedIn(t *testing.T) {
	d := openDirection(t, "google-t5/t5-small", "en", "de", Int8)
	for _, c := range []struct {
		source string
		terms  []string
		want   string
	}{
		{"She is a singer from the Black Forest.", []string{"Vokalistin", "Black Forest"}, "Sie ist Vokalistin aus dem Black Forest."},
		{"\"Let It Be\" was released before 1980.", []string{"Let It Be"}, "\"Let It Be\" wurde vor 1980 veröffentlicht."},
	} {
		if out := must(d.Translate(t.Context(), []Job{{Text: c.source, Terms: c.terms, Beam: 6}}))[0]; out.Text != c.want {
			t.Errorf("got %q, want %q", out.Text, c.want)
		}
	}
}

func TestEntitiesAreThoseOfTransformers(t *testing.T) {
	var e struct {
		Model string
		Cases []struct {
			Text     string
			Entities []Entity
		}
	}
	if err := model.ReadJSON(references, "entities.json", &e); err != nil {
		t.Fatal(err)
	}
	tagger := must(OpenEncoder(t.Context(), fetch(t, e.Model), Float32))
	defer func() { _ = tagger.Close() }()
	for _, c := range e.Cases {
		if got := must(tagger.Entities(t.Context(), []string{c.Text}))[0]; !slices.Equal(got, c.Entities) {
			t.Errorf("%q: got %v, want %v", c.Text, got, c.Entities)
		}
	}

	long := strings.Repeat("It rained all day. ", 110) + "Then she left for Norway."
	want := [][]Entity{{{len(long) - len("Norway."), len(long) - 1, "LOC"}}, nil}
	if got := must(tagger.Entities(t.Context(), []string{long, ""})); !reflect.DeepEqual(got, want) {
		t.Errorf("past the model's window: got %v, want %v", got, want)
	}
}
