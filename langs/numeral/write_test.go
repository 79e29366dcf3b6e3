package numeral_test

import (
	"slices"
	"testing"

	"xinfotabs/langs"
	"xinfotabs/langs/numeral"
)

var (
	en  = langs.English
	tag = langs.MustParse
	ten = []string{"de", "fr", "es", "af", "ro", "ru", "zh", "ko", "hi", "ar"}
)

func TestWriteInEachLanguage(t *testing.T) {
	for source, wants := range map[string]map[string]string{
		"March 2, 1981": {
			"de": "2. März 1981", "fr": "2 mars 1981", "es": "2 de marzo de 1981", "af": "2 Maart 1981", "ro": "2 martie 1981",
			"ru": "2 марта 1981\u202fг.", "zh": "1981年3月2日", "ko": "1981년 3월 2일", "hi": "2 मार्च 1981", "ar": "2 مارس 1981",
			"fi": "2. maaliskuuta 1981",
		},
		"1,234,567.5": {
			"de": "1.234.567,5", "fr": "1\u00a0234\u00a0567,5", "es": "1.234.567,5", "af": "1\u00a0234\u00a0567,5", "ro": "1.234.567,5",
			"ru": "1\u00a0234\u00a0567,5", "zh": "1,234,567.5", "ko": "1,234,567.5", "hi": "12,34,567.5", "ar": "1,234,567.5",
			"bn": "১২,৩৪,৫৬৭.৫", "fa": "۱٬۲۳۴٬۵۶۷٫۵",
		},
		"4.3 billion": {
			"de": "4,3 Milliarden", "fr": "4,3 milliards", "es": "4,3 mil millones", "af": "4,3 miljard", "ro": "4,3 miliarde",
			"ru": "4,3 миллиарда", "zh": "43亿", "ko": "43억", "hi": "4.3 अरब", "ar": "4.3 مليار",
		},
		"(aged 81)": {
			"de": "(im Alter von 81 Jahren)", "fr": "(à 81 ans)", "es": "(a los 81 años)", "af": "(op 81-jarige ouderdom)", "ro": "(la 81 de ani)",
			"ru": "(в возрасте 81 года)", "zh": "(享年81岁)", "ko": "(향년 81세)", "hi": "(81 वर्ष की आयु में)", "ar": "(عن عمر 81)",
		},
	} {
		for to, want := range wants {
			if got, ok := numeral.Write(source, en, tag(to)); !ok || got != want {
				t.Errorf("%s: %q is %q, %v; want %q", to, source, got, ok, want)
			}
		}
	}
}

func TestWrite(t *testing.T) {
	for _, c := range []struct{ to, source, want string }{
		{"de", "15,000", "15.000"},
		{"de", "214", "214"},
		{"de", "(married in 1951; divorced in 1962)", "(verheiratet 1951; geschieden 1962)"},
		{"zh", "(married in 1951; divorced in 1962)", "(1951结婚; 1962离婚)"},
		{"fr", "born March 2, 1981", "naissance : 2 mars 1981"},
		{"de", "340.06 crore", "340,06 Crore"},
		{"de", "1904", "1904"},
		{"de", "978-0-14-303943-3", "978-0-14-303943-3"},
		{"de", "2.14.1", "2.14.1"},
		{"de", "48:11", "48:11"},
		{"de", "15.417°S 28.283°E", "15.417°S 28.283°E"},
		{"de", "995 m (3,264 ft)", "995 m (3.264 ft)"},
		{"de", "81.5 cm × 58 cm", "81,5 cm × 58 cm"},
		{"de", "118 minutes", "118 Minuten"},
		{"de", "$47.318 million", "47,318 Millionen\u00a0$"},
		{"de", "$6.5-$7.5 million", "6,5–7,5 Millionen\u00a0$"},
		{"de", "1981-03-02", "2. März 1981"},
		{"de", "May-December 1978", "Mai – Dezember 1978"},
		{"de", "2015 - present", "2015–heute"},
		{"de", "(age 40)", "(40 Jahre alt)"},
		{"de", "c. 300 BC", "ca. 300 v. Chr."},
		{"fr", "1 May 1990", "1er mai 1990"},
		{"ru", "21 minutes", "21 минута"},
		{"ru", "25 minutes", "25 минут"},
		{"zh", "47.3 million", "4730万"},
		// These need a model.
		{"de", "", ""},
		{"de", "May", ""},
		{"de", "5G", ""},
		{"de", "February 30, 1981", ""},
		{"de", "12 studio albums", ""},
		{"fi", "aged 81", ""},
	} {
		if got, ok := numeral.Write(c.source, en, tag(c.to)); got != c.want || ok != (c.want != "") {
			t.Errorf("%s: %q is %q, %v; want %q", c.to, c.source, got, ok, c.want)
		}
	}
}

func TestHasFormats(t *testing.T) {
	for _, to := range ten {
		if !numeral.HasFormats(tag(to)) {
			t.Errorf("%s has no formats", to)
		}
	}
}

func TestSpans(t *testing.T) {
	for text, want := range map[string][]string{
		"It earned $47.3 million by March 2, 1981.": {"$47.3 million", "March 2, 1981"},
		"It has 1,148 acres and 12 gates.":          {"1,148 acres"},
		"A 7.1-magnitude quake, in release 2.14.x":  nil,
	} {
		var got []string
		for _, at := range numeral.Spans(text, en) {
			got = append(got, text[at[0]:at[1]])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has %q, want %q", text, got, want)
		}
	}
}

func TestConform(t *testing.T) {
	for _, c := range []struct{ to, source, translation, want string }{
		{"de", "It has 15,000 seats.", "Es hat 15,000 Plätze.", "Es hat 15.000 Plätze."},
		{"de", "It has 15,000 seats.", "Es hat 15 000 Plätze.", "Es hat 15.000 Plätze."},
		{"de", "It has 15,000 seats.", "Es hat 16.000 Plätze.", "Es hat 16.000 Plätze."},
		{"de", "66.48% Kazakh", "66.48% Kazakh", "66,48% Kazakh"},
		{"de", "Stable release 2.14.x", "Stabile Version 2,14.x", "Stabile Version 2.14.x"},
		{"de", "Windows 3.1", "Windows 3,1", "Windows 3.1"},
		{"de", "Born March 2, 1981", "Geboren March 2, 1981", "Geboren 2. März 1981"},
		{"de", "Born March 2, 1981", "Geboren März 2, 1981", "Geboren 2. März 1981"},
		{"de", "from May-December", "von May-December", "von Mai – Dezember"},
		{"de", "September 11 Memorial", "September 11 Memorial", "September 11 Memorial"},
		{"hi", "in 1888", "१८८८ में", "1888 में"},
		{"ar", "in 1888", "في ١٨٨٨", "في 1888"},
		{"bn", "in 1888", "1888 সালে", "১৮৮৮ সালে"},
		{"zh", "40,000 people", "40, 000 人", "40,000 人"},
		{"zh", "100, 200 and 400", "100, 200 和 400", "100, 200 和 400"},
		{"fi", "It is 2.5 km long.", "Se on 2.5 km pitkä.", "Se on 2,5 km pitkä."},
	} {
		if got := numeral.Conform(c.source, c.translation, en, tag(c.to)); got != c.want {
			t.Errorf("%s: %q is %q, want %q", c.to, c.translation, got, c.want)
		}
	}
}

func TestClarify(t *testing.T) {
	for text, want := range map[string]string{
		"painted in the mid 1600s":          "painted in the mid 17th century",
		"in the 1900s and the 1910s":        "in the 1900s and the 1910s",
		"It is under six feet wide.":        "It is less than 6 feet wide.",
		"It runs just over two hours.":      "It runs slightly more than two hours.",
		"in the early 2000's":               "in the early 2000s",
		"Hughes died in his 50's.":          "Hughes died between the ages of 50 and 59.",
		"She married in her early thirties": "She married between the ages of 30 and 34",
		"in his 80s albums":                 "in his 80s albums",
		"less than two decades":             "less than 20 years",
		"It made $10m.":                     "It made $10 million.",
		"2010's best film":                  "2010's best film",
	} {
		if got := numeral.Clarify(text, en); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
		if got := numeral.Clarify(text, tag("de")); got != text {
			t.Errorf("as German, %q is %q", text, got)
		}
	}
}
