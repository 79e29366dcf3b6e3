package langs_test

import (
	"path"
	"strings"
	"testing"

	"xinfotabs/langs"
)

func TestRankingsAreSound(t *testing.T) {
	for _, l := range langs.All() {
		if l == langs.English {
			continue
		}
		for _, list := range [][]langs.Model{langs.Ranked(langs.English, l), langs.Ranked(l, langs.English)} {
			if len(list) < 1 || len(list) > 3 {
				t.Errorf("%s has a list of %d models", l, len(list))
			}
			for _, model := range list {
				if model.Bytes == 0 || model.Licence == "" || strings.Contains(model.Licence, "NC") {
					t.Errorf("%s: %+v lacks a size or an open licence", l, model)
				}
				if strings.Contains(model.Name, "tc-big-en-ko") || strings.Contains(model.Name, "tc-big-ko-en") {
					t.Errorf("%s: %s has a vocabulary that does not fit it", l, model.Name)
				}
			}
		}
		for _, model := range langs.Ranked(langs.English, l) {
			for marker, family := range map[string]langs.Family{"m2m100": langs.M2M100, "mbart": langs.MBart50} {
				if strings.Contains(model.Name, marker) && len(l.Codes(family)) == 0 {
					t.Errorf("%s does not know %s", model.Name, l)
				}
			}
		}
	}
}

func TestRanked(t *testing.T) {
	for pair, want := range map[string]string{
		"en de":      "opus-mt-tc-big-gmw-gmw opus-mt-en-de t5-small",
		"en-GB fr":   "opus-mt-tc-big-en-fr opus-mt-en-fr t5-small",
		"fr-CA en":   "opus-mt-tc-big-fr-en opus-mt-fr-en flan-t5-base",
		"en zh-Hans": "m2m100_1.2B opus-mt-en-zh m2m100_418M",
		"en zh-Hant": "opus-mt-en-zh",
		"de fr":      "m2m100_1.2B m2m100_418M",
		"en fr-CA":   "",
		"de en-GB":   "",
		"en eu":      "",
	} {
		from, to, _ := strings.Cut(pair, " ")
		var got []string
		for _, model := range langs.Ranked(langs.MustParse(from), langs.MustParse(to)) {
			got = append(got, path.Base(model.Name))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %s", pair, got, want)
		}
	}
}

func TestPaper(t *testing.T) {
	tables, hypotheses, ok := langs.Paper(langs.MustParse("hi"))
	if !ok || tables.Name != "facebook/mbart-large-50-many-to-many-mmt" || hypotheses.Name != "facebook/m2m100_1.2B" {
		t.Errorf("Hindi: %v, %v, %t", tables, hypotheses, ok)
	}
	if _, _, ok := langs.Paper(langs.MustParse("ro")); ok {
		t.Error("the paper has no Romanian")
	}
}
