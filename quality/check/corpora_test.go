package check_test

import (
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"xinfotabs/internal/testenv"
	"xinfotabs/quality/check"
)

var ntrexLanguages = []string{"de", "fr", "es", "af", "ro", "ru", "zh", "ko", "hi", "ar"}

// corpus reads the one file under $XINFOTABS_CORPORA that matches a pattern.
func corpus(t *testing.T, pattern string) (name, text string) {
	t.Helper()
	names, _ := filepath.Glob(testenv.Corpora(t, pattern))
	if len(names) != 1 {
		t.Fatalf("%s matches %v", pattern, names)
	}
	data, err := os.ReadFile(names[0])
	if err != nil {
		t.Fatal(err)
	}
	return names[0], strings.TrimSpace(strings.ReplaceAll(string(data), "\r\n", "\n"))
}

func lines(t *testing.T, pattern string) []string {
	t.Helper()
	_, text := corpus(t, pattern)
	return strings.Split(text, "\n")
}

func samples(t *testing.T, sources, translations []string) []check.Sample {
	t.Helper()
	if len(sources) != len(translations) {
		t.Fatalf("%d sources have %d translations", len(sources), len(translations))
	}
	all := make([]check.Sample, len(sources))
	for i := range all {
		all[i] = check.Sample{Source: sources[i], Translation: translations[i]}
	}
	return all
}

func ntrex(t *testing.T, to string) []check.Sample {
	t.Helper()
	return samples(t, lines(t, "ntrex/en.txt"), lines(t, "ntrex/"+to+".txt"))
}

// flagged gives the percentage of samples that fail any check, and logs it with each check's count.
func flagged(t *testing.T, direction string, all []check.Sample) float64 {
	t.Helper()
	checker, failed, counts := checker(direction), 0, map[string]int{}
	for _, sample := range all {
		faults := checker.Faults(sample)
		failed += min(len(faults), 1)
		for _, fault := range faults {
			counts[fault.Name]++
		}
	}
	percent := 100 * float64(failed) / float64(len(all))
	t.Logf("%s: %.1f%% of %d: %v", direction, percent, len(all), counts)
	return percent
}

// wrongNumbers lists lines whose reference does lose or change a number, such as 1000 to 100,
// so that a flag is right. It is model-labelled.
var wrongNumbers = map[string][]int{"ro": {33, 132, 151, 185, 202, 287, 373, 403}, "ru": {57, 202, 303, 369, 373, 386, 401}}

func TestHumanTranslationsPass(t *testing.T) {
	for _, to := range ntrexLanguages {
		all := ntrex(t, to)
		for _, line := range wrongNumbers[to] {
			all[line-1] = check.Sample{}
		}
		if percent := flagged(t, to, all); percent > 2 {
			t.Errorf("%s: %.1f%% are flagged, want at most 2%%", to, percent)
		}
	}
}

// Read backwards, what a translator added counts as lost, such as the Chinese glosses in brackets.
func TestHumanTranslationsMostlyPassIntoEnglish(t *testing.T) {
	for _, from := range ntrexLanguages {
		all := samples(t, lines(t, "ntrex/"+from+".txt"), lines(t, "ntrex/en.txt"))
		if percent := flagged(t, from+">en", all); percent > 8 {
			t.Errorf("%s: %.1f%% are flagged, want at most 8%%", from, percent)
		}
	}
}

func TestWellRatedMachineTranslationsPass(t *testing.T) {
	for _, to := range []string{"de", "zh"} {
		var good []check.Sample
		for _, line := range lines(t, "mlqe-pe/dev.en"+to+".df.short.tsv")[1:] {
			cells := strings.Split(line, "\t")
			if mean, _ := strconv.ParseFloat(cells[4], 64); mean >= 70 {
				good = append(good, check.Sample{Source: cells[1], Translation: cells[2]})
			}
		}
		if percent := flagged(t, to, good); len(good) == 0 || percent > 2 {
			t.Errorf("%s: %.1f%% of %d are flagged, want at most 2%%", to, percent, len(good))
		}
	}
}

func publishedHypotheses(t *testing.T, language string) []string {
	t.Helper()
	name, text := corpus(t, "xinfotabs-2022/"+language+"/*.?sv")
	reader := csv.NewReader(strings.NewReader(text))
	if reader.LazyQuotes = true; filepath.Ext(name) == ".tsv" {
		reader.Comma = '\t'
	}
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var hypotheses []string
	for _, row := range rows[1:] {
		hypotheses = append(hypotheses, row[slices.Index(rows[0], "hypothesis")])
	}
	return hypotheses
}

// The published hypotheses are machine translations, so many that are flagged deserve it.
func TestPublishedHypothesesMostlyPassWithoutTheirQuotes(t *testing.T) {
	for _, to := range []string{"de", "fr", "es", "af", "ru", "zh", "ko", "hi", "ar"} {
		all := samples(t, publishedHypotheses(t, "en"), publishedHypotheses(t, to))
		unquoted := slices.DeleteFunc(all, func(s check.Sample) bool { return strings.ContainsAny(s.Translation, `"“”„«»`) })
		if percent := flagged(t, to, unquoted); percent > 7 {
			t.Errorf("%s: %.1f%% are flagged, want at most 7%%", to, percent)
		}
	}
}

// A planter damages sample i of a language, or gives "" if it cannot.
type planter func(all []check.Sample, i int, to string) string

func part(text string, from, to float64) string {
	runes := []rune(text)
	return string(runes[int(from*float64(len(runes))):int(to*float64(len(runes)))])
}

// swap replaces a word of the translation, in the languages that it is given for.
func swap(words map[string][2]string) planter {
	return func(all []check.Sample, i int, to string) string {
		if pair, ok := words[to]; ok && strings.Count(all[i].Translation, pair[0]) == 1 {
			return strings.Replace(all[i].Translation, pair[0], pair[1], 1)
		}
		return ""
	}
}

var unnegate = swap(map[string][2]string{
	"de": {" nicht ", " "}, "es": {" no ", " "}, "ru": {" не ", " "}, "hi": {" नहीं ", " "}, "ro": {" nu ", " "},
})

// A planting is a kind of damage, and the least percentage of it that its check must catch.
type planting struct {
	fault, name string
	least       float64
	plant       planter
}

func TestFaultsPlantedInHypothesesAreCaught(t *testing.T) {
	published := map[string][]check.Sample{}
	for _, to := range []string{"de", "fr", "es", "ru", "zh", "hi"} {
		published[to] = samples(t, publishedHypotheses(t, "en"), publishedHypotheses(t, to))
	}
	catch(t, published, []planting{
		{"negation removed", check.Negation, 60, unnegate},
		{"negation added", check.Negation, 60, swap(map[string][2]string{
			"de": {" ist ", " ist nicht "}, "fr": {" est ", " n'est pas "}, "es": {" es ", " no es "},
			"ru": {" был ", " не был "}, "zh": {"是", "不是"}, "hi": {" है", " नहीं है"},
		})},
		{"he made she", check.Gender, 20, swap(map[string][2]string{"de": {" er ", " sie "}, "ru": {" он ", " она "}})},
	})
}

func TestFaultsPlantedInNewsAreCaught(t *testing.T) {
	human := map[string][]check.Sample{}
	for _, to := range ntrexLanguages {
		human[to] = ntrex(t, to)
	}
	in := func(others map[string]string) planter {
		return func(_ []check.Sample, i int, to string) string {
			if other, ok := others[to]; ok {
				return human[other][i].Translation
			}
			return ""
		}
	}
	catch(t, human, []planting{
		{"source handed back", check.Untranslated, 95, func(all []check.Sample, i int, _ string) string { return all[i].Source }},
		{"second half in English", check.Untranslated, 70, func(all []check.Sample, i int, _ string) string {
			return part(all[i].Translation, 0, 0.5) + " " + part(all[i].Source, 0.5, 1)
		}},
		{"another script", check.WrongScript, 95, in(map[string]string{"de": "ru", "ru": "de", "zh": "ko", "hi": "ar", "ar": "hi"})},
		{"another language", check.WrongLanguage, 80, in(map[string]string{"fr": "es", "es": "fr", "af": "de", "ro": "es", "de": "af"})},
		{"tail four times", check.Loop, 80, func(all []check.Sample, i int, _ string) string {
			return all[i].Translation + strings.Repeat(" "+part(all[i].Translation, 0.8, 1), 3)
		}},
		{"last 40% cut", check.LostText, 70, func(all []check.Sample, i int, _ string) string { return part(all[i].Translation, 0, 0.6) }},
		{"a sentence added", check.InventedText, 50, func(all []check.Sample, i int, _ string) string {
			return all[i].Translation + " " + all[(i+250)%len(all)].Translation
		}},
		{"closing bracket lost", check.Brackets, 95, swap(map[string][2]string{"de": {")"}, "fr": {")"}, "ru": {")"}, "zh": {"）"}})},
		{"negation removed", check.Negation, 15, unnegate},
		{"he made she", check.Gender, 15, swap(map[string][2]string{"de": {"Er ", "Sie "}, "fr": {"Il ", "Elle "}, "ru": {"Он ", "Она "}})},
		{"another sentence", check.Unrelated, 10, func(all []check.Sample, i int, _ string) string { return all[(i+250)%len(all)].Translation }},
	})
}

func catch(t *testing.T, sound map[string][]check.Sample, plantings []planting) {
	t.Helper()
	for _, c := range plantings {
		var planted, byName, byAny float64
		for _, to := range slices.Sorted(maps.Keys(sound)) {
			checker, all := checker(to), sound[to]
			for i := range all {
				if damaged := c.plant(all, i, to); damaged != "" {
					faults := checker.Faults(check.Sample{Source: all[i].Source, Translation: damaged})
					planted++
					byAny += float64(min(len(faults), 1))
					if fails(faults, c.name) {
						byName++
					}
				}
			}
		}
		result := fmt.Sprintf("%s: of %.0f, %s catches %.0f%% and any check %.0f%%", c.fault, planted, c.name, 100*byName/planted, 100*byAny/planted)
		if t.Log(result); planted == 0 || 100*byName/planted < c.least {
			t.Errorf("%s, want %.0f%%", result, c.least)
		}
	}
}
