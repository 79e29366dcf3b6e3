package fewshot

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"xinfotabs/internal/testenv"
	"xinfotabs/langs"
)

// Each table has six rows and two columns of two words, from news in one language.
func TestLanguagesOfNTREX(t *testing.T) {
	const count = 200
	for _, tag := range strings.Fields("en de fr es af ro ru hi ar ko") {
		text := must(os.ReadFile(testenv.Corpora(t, "ntrex", tag+".txt")))
		var cells []string
		for pair := range slices.Chunk(strings.FieldsFunc(string(text), func(r rune) bool { return !isLetter(r) && !unicode.Is(unicode.Pf, r) && r != '\'' }), 2) {
			cells = append(cells, strings.Join(pair, " "))
		}
		var lines strings.Builder
		for i := range count {
			fmt.Fprintln(&lines, web("", headed("A", cells[12*i:][:6]), headed("B", cells[12*i+6:][:6])))
		}
		options := published(folder(t, map[string]string{"t.jsonl": lines.String()}))
		asEnglish, _ := run(t, options)
		options.Languages = []langs.Language{langs.MustParse(tag)}
		asOwn, _ := run(t, options)
		t.Logf("%s: of %d tables, %d are kept as English and %d as their own language", tag, count, asEnglish.Tables, asOwn.Tables)
		if tag != "en" && asEnglish.Tables > count/100 || asOwn.Tables < count*85/100 {
			t.Errorf("%s is told badly", tag)
		}
	}
}
