package glossary

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var scripts = map[string]*unicode.RangeTable{
	"de": unicode.Latin, "fr": unicode.Latin, "es": unicode.Latin, "af": unicode.Latin, "ro": unicode.Latin,
	"ru": unicode.Cyrillic, "zh": unicode.Han, "ko": unicode.Hangul, "hi": unicode.Devanagari, "ar": unicode.Arabic,
}

// rows gives a data file's rows by column name.
func rows(t *testing.T, name string) []map[string]string {
	t.Helper()
	text := string(must(data.ReadFile("data/en/" + name)))
	if !strings.HasPrefix(text, "Model-labelled") {
		t.Errorf("%s does not say who labelled it", name)
	}
	records := readRecords(text)
	var all []map[string]string
	for _, r := range records[1:] {
		if len(r.cells) != len(records[0].cells) {
			t.Fatalf("%s, line %d has %d cells", name, r.line, len(r.cells))
		}
		row := map[string]string{}
		for i, column := range records[0].cells {
			row[column] = r.cells[i]
		}
		all = append(all, row)
	}
	return all
}

// inScript allows Latin capitals beside the script's own letters, as in "ISO 3166 코드".
func inScript(text string, script *unicode.RangeTable) bool {
	own := func(r rune) bool { return unicode.Is(script, r) }
	foreign := func(r rune) bool {
		return unicode.IsLetter(r) && !unicode.In(r, script, unicode.Common) && (r < 'A' || r > 'Z')
	}
	return strings.ContainsFunc(text, own) && !strings.ContainsFunc(text, foreign)
}

func TestEveryRowHasEveryLanguageInItsScript(t *testing.T) {
	for _, name := range []string{"categories.tsv", "keys.tsv", "values.tsv"} {
		for _, row := range rows(t, name) {
			for tag, script := range scripts {
				renderings := alternatives(row[tag])
				if renderings == nil {
					t.Errorf("%s: %s has no %s", name, row["source"], tag)
				}
				for _, rendering := range renderings {
					// Romanian's ș and ț have a comma, not Turkish's cedilla.
					if !inScript(rendering, script) || !norm.NFC.IsNormalString(rendering) || strings.ContainsAny(rendering, "şţŞŢ") {
						t.Errorf("%s: %s has the wrong letters in %s: %q", name, row["source"], tag, rendering)
					}
				}
			}
		}
	}
}

// Values are compared under each key, as a key may be in several groups.
func TestDifferentValuesStayDifferent(t *testing.T) {
	values, s := rows(t, "values.tsv"), sources()["en"]()
	sameWord := map[string]string{
		"actress":       "actor", // A woman who is called an actor is an actress.
		"Burma":         "Myanmar",
		"USSR|U.S.S.R.": "Soviet Union",
	}
	var keys []string
	for _, row := range slices.Concat(values, rows(t, "groups.tsv")) {
		if row["group"] != "" {
			keys = append(keys, alternatives(row["source"])...)
		}
		keys = append(keys, alternatives(row["key"])...)
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		scopes := s.scopes(key)
		seen := map[[3]string]string{}
		for _, row := range values {
			if !slices.ContainsFunc(foldAll(row["key"]), func(k string) bool { return slices.Contains(scopes, k) }) {
				continue
			}
			word := row["source"]
			if same, ok := sameWord[word]; ok {
				word = same
			}
			for _, gender := range []string{masculine, feminine} {
				if row["gender"] != "" && row["gender"] != gender {
					continue
				}
				for tag := range scripts {
					at := [3]string{tag, gender, fold(row[tag])}
					if other, ok := seen[at]; ok && other != word {
						t.Errorf("under %s, %s and %s are both %q in %s", key, other, word, row[tag], tag)
					}
					seen[at] = word
				}
			}
		}
	}
}

func TestGendersComeInPairs(t *testing.T) {
	balance := map[[2]string]int{}
	for _, row := range rows(t, "values.tsv") {
		balance[[2]string{row["key"], row["source"]}] += map[string]int{masculine: 1, feminine: -1}[row["gender"]]
	}
	for value, n := range balance {
		if n != 0 {
			t.Errorf("%s lacks a gender", value)
		}
	}
}

func TestRowsNameKnownCategoriesAndGroups(t *testing.T) {
	s := sources()["en"]()
	groups := rows(t, "groups.tsv")
	for _, row := range slices.Concat(rows(t, "keys.tsv"), rows(t, "values.tsv")) {
		for _, category := range alternatives(row["category"]) {
			if s.categories[fold(category)] == nil {
				t.Errorf("%s: unknown category %s", row["source"], category)
			}
		}
		for _, key := range alternatives(row["key"]) {
			if key[0] == '@' && !slices.ContainsFunc(groups, func(g map[string]string) bool { return g["group"] == key }) {
				t.Errorf("%s: unknown group %s", row["source"], key)
			}
		}
	}
}

func TestKeysThatHoldNames(t *testing.T) {
	s := sources()["en"]()
	for key, want := range map[string]bool{
		"Associated acts": true, "Spouse": true, "Spouse(s)": true, "Productioncompany": true, "Builder:": true,
		"Occupation": false, "Known for": false, "Key people": false, "Born": false,
	} {
		if got := slices.Contains(s.scopes(key), "@name"); got != want {
			t.Errorf("%s is in @name: %v; want %v", key, got, want)
		}
	}
}
