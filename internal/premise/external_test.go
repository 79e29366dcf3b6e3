//go:build external

package premise

import (
	"strings"
	"testing"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/wordnet"
)

func TestDefinitionsFitTheirRows(t *testing.T) {
	words, err := wordnet.Open(t.Context(), "/usr/share/wordnet", nil)
	if err != nil {
		t.Fatal(err)
	}
	definer := &Definer{Embedder: embedder(t), WordNet: words}
	for _, c := range []struct{ category, key, value, want string }{
		{"Album", "Label", "Warner Records", "musical recordings"},
		{"Painting", "Medium", "Oil on canvas", "painter"},
		{"Product", "Volume", "90 decibels, loud", "sound"},
		{"Country", "Capital", "Paris", "seat of government"},
		{"Organization", "Capital", "$4 million", "assets"},
		{"Movie", "Directed by", "Joe Wright", "actors"},
		{"Planet", "Right ascension", "15h 51m", `": the equatorial`},
		{"Musician", "Born", "Marta Velden, 17 March 1983 (age 36), Delft", "through birth"},
		{"Person", "Occupation", "Actor, singer", "earn money"},
		{"Person", "Birth name", "Marta Velden", "language unit"},
		{"Movie", "Release date", "13 May 2019", "day, month, or year"},
		{"Company", "Headquarters", "Delft", "administrative center"},
		{"Person", "Known for", "Radium", ""},
		{"Person", "Xyzzy", "1", ""},
	} {
		got, err := definer.Define(t.Context(), []Use{NewUse(dataset.Table{Category: c.category}, row(c.key, c.value))})
		if err != nil || !strings.Contains(got[0], c.want) || (c.want == "") != (got[0] == "") {
			t.Errorf("%v: got %q, %v", c, got, err)
		}
	}
}
