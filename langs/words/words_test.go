package words

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"xinfotabs/langs"
)

func TestEveryLineIsAKnownListInLowerCase(t *testing.T) {
	known := strings.Fields(`length common homographs minor borrowed dangling conjunctions doubled
		negations negatives undoing male female maybe-male maybe-female capitals not-Cyrl not-Hans not-Hant`)
	for _, pair := range Opposites {
		known = append(known, "means-"+pair[0], "means-"+pair[1])
	}
	for code := range strings.FieldsSeq("en de fr es af ro ru zh ko hi ar") {
		for name, entries := range read(code) {
			if all := strings.Join(entries, " "); !slices.Contains(known, name) || all != strings.ToLower(all) || strings.Contains(all, "’") {
				t.Errorf("%s: %s: %s", code, name, all)
			}
		}
		if l := For(langs.MustParse(code)); l.Length == 0 || l.Negations.Empty() || l.Male.Empty() || l.Female.Empty() {
			t.Errorf("%s lacks a list", code)
		}
	}
}

func TestNeighboursShareAScript(t *testing.T) {
	for _, language := range langs.All() {
		for _, neighbour := range For(language).Neighbours {
			if neighbour.Script() != language.Script() || neighbour == language {
				t.Errorf("%s has the neighbour %s", language, neighbour)
			}
		}
	}
}

func TestPatterns(t *testing.T) {
	list := newList(strings.Fields("not un- fail* *less *不* !不过 !unit"))
	for word, want := range map[string]bool{
		"not": true, "note": false, "unknown": true, "united": false, "sunk": false, "until": false, "fail": true,
		"endless": true, "lesson": false, "他不来": true, "不过他来": false, "不过他不来": true,
	} {
		if list.Has(word) != want {
			t.Errorf("%s: want %v", word, want)
		}
	}
}

func ExampleFor() {
	german, yoruba := For(langs.MustParse("de-AT")), For(langs.MustParse("yo"))
	fmt.Println(german.Negations.Has("keine"), yoruba.Negations.Empty())
	// Output: true true
}
