package langs_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"xinfotabs/langs"
)

func Example() {
	german, _ := langs.Parse("DEU")
	fmt.Println(german, german.Name(), german.Codes(langs.MBart50))
	fmt.Println(langs.Ranked(german, langs.English)[0].Name)
	// Output:
	// de German [de_DE]
	// Helsinki-NLP/opus-mt-de-en
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"DE": "de", "deu": "de", "ger": "de", " de ": "de", "pt_br": "pt-BR", "ZH-hant": "zh-Hant", "zh-Hans": "zh-Hans",
		"tl": "tl", "tgl": "tl", "fil": "fil", "no": "no", "nb": "nb", "iw": "he", "in": "id", "ji": "yi", "jw": "jv",
		"ns": "nso", "sh": "sr-Latn", "es-419": "es-419", "eu": "eu",
	} {
		if got, err := langs.Parse(text); err != nil || got.String() != want {
			t.Errorf("Parse(%q) = %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "xx", "german", "und", "und-DE", "mul", "de-1996", "de-x-mine", "de,fr", "../de"} {
		if got, err := langs.Parse(text); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("Parse(%q) = %v, %v; want an error that names it", text, got, err)
		}
	}
}

func TestCodes(t *testing.T) {
	families := []langs.Family{langs.M2M100, langs.MBart50, langs.NLLB, langs.MADLAD, langs.Marian}
	for tag, want := range map[string]string{
		"de":       "de de_DE deu_Latn de deu",
		"zh":       "zh zh_CN zho_Hans zh cmn_Hans",
		"zh-Hans":  "zh zh_CN zho_Hans zh cmn_Hans",
		"zh-CN":    "zh zh_CN zho_Hans zh cmn_Hans",
		"zh-Hant":  "- - zho_Hant zh_Hant cmn_Hant",
		"zh-TW":    "- - - zh_TW zh_TW",
		"pt-BR":    "- - - - pob",
		"fr-CA":    "- - - fr_CA fr_CA",
		"sr-Latn":  "- - srp_Latn sr_Latn srp_Latn",
		"fil":      "tl tl_XX tgl_Latn fil tgl",
		"nb":       "no - nob_Latn no nob",
		"nso":      "ns - nso_Latn nso nso",
		"ko":       "ko ko_KR kor_Hang ko kor",
		"te":       "- te_IN tel_Telu te tel",
		"eu":       "- - eus_Latn eu eus",
		"prs-Arab": "- - prs_Arab prs_Arab prs_Arab",
	} {
		var got []string
		for _, family := range families {
			got = append(got, append(langs.MustParse(tag).Codes(family), "-")[0])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: codes %q, want %s", tag, got, want)
		}
	}
}

func TestVarieties(t *testing.T) {
	for tag, want := range map[string]string{
		"de":      "German, de, plain true, rtl false",
		"zh-Hans": "Chinese, zh, plain true, rtl false",
		"zh-Hant": "Traditional Chinese, zh-Hant, plain false, rtl false",
		"zh-TW":   "Chinese (Taiwan), zh-Hant, plain false, rtl false",
		"en-GB":   "British English, en, plain false, rtl false",
		"ar":      "Arabic, ar, plain true, rtl true",
		"pa-Arab": "Punjabi (Arabic), pa-Arab, plain false, rtl true",
		"eu":      "Basque, eu, plain true, rtl false",
	} {
		l := langs.MustParse(tag)
		if got := fmt.Sprintf("%s, %s, plain %t, rtl %t", l.Name(), l.AsSource(), l.Plain(), l.RightToLeft()); got != want {
			t.Errorf("%s: got %s, want %s", tag, got, want)
		}
	}
}

func TestEveryLanguageOfAFamilyIsListedOnce(t *testing.T) {
	for family, want := range map[langs.Family]int{langs.M2M100: 100, langs.MBart50: 52} {
		var codes []string
		for _, l := range langs.All() {
			codes = append(codes, l.Codes(family)...)
		}
		if distinct := slices.Compact(slices.Sorted(slices.Values(codes))); len(codes) != want || len(distinct) != want {
			t.Errorf("%s has %d codes, %d of them distinct; want %d", family, len(codes), len(distinct), want)
		}
	}
}

func TestTheZeroLanguageIsNone(t *testing.T) {
	var none langs.Language
	if none.Codes(langs.NLLB) != nil || langs.Ranked(none, none) != nil || langs.Ranked(langs.English, none) != nil || langs.Ranked(none, langs.English) != nil {
		t.Error("it has codes or models")
	}
	if langs.CheckDirection(langs.English, none) == nil || langs.CheckDirection(none, langs.English) == nil {
		t.Error("it passes as half of a direction")
	}
}
