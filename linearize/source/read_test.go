package source_test

import (
	"slices"
	"strings"
	"testing"

	"xinfotabs/langs"
	"xinfotabs/linearize/source"
)

var en = langs.English

func value(key string, table ...string) source.Context {
	return source.Context{From: en, Key: key, Title: "Title", Table: table}
}

func hypothesis(table ...string) source.Context {
	return source.Context{From: en, Title: "Title", Table: table, Hypothesis: true}
}

func TestReadValues(t *testing.T) {
	for _, c := range [][3]string{
		{"Born", "( 1981-03-02 ) March 2, 1981", "March 2, 1981"},
		{"Born", "May 28, 1945  ( 1945-05-28 )  (age 73)  Berkeley, California", "May 28, 1945 (age 73), Berkeley, California"},
		{"Born", "Diane Hall ,  (1946-01-05) January 5, 1946", "Diane Hall, January 5, 1946"},
		{"Founded", "1891; 128 years ago (1891)", "1891; 128 years ago"},
		{"Years active", "2008 (2008)-present", "2008-present"},
		{"Years active", "1976-1978 (1978)", "1976-1978"},
		{"Launch", "August 20, 1977, 14:29:00 (1977-08-20UTC14:29Z) UTC", "August 20, 1977, 14:29:00 UTC"},
		{"Date", "1 September 1939 - 2 September 1945 (1939-09-01 - 1945-09-02)", "1 September 1939 - 2 September 1945"},
		{"Films", "Blade Runner 2049 (2017)", "Blade Runner 2049 (2017)"},
		{"Season", "Champions (2010-11)", "Champions (2010-11)"},
		{"Coordinates", "34.83°N 134.69°E / 34.83; 134.69", "34.83°N 134.69°E"},
		{"Website", "katyperry .com", "katyperry.com"},
		{"Platform", "Microsoft .NET", "Microsoft .NET"},
		{"Area", "244.6 km 2  (94.4 sq mi)", "244.6 km² (94.4 sq mi)"},
		{"Height", "5 ft 2", "5 ft 2"},
		{"Dimensions", "81 cm 58 cm (32 in 23 in)", "81 cm × 58 cm (32 in × 23 in)"},
		{"Length", "48 : 11", "48:11"},
		{"Setup time", "&lt; 2 minutes", "< 2 minutes"},
		{"Labels", " A&amp;M ", "A&M"},
		{"Genre", "Pop[1] [citation needed]", "Pop"},

		{"Spouse(s)", "Tony Curtis ( m. 1951; div. 1962)", "Tony Curtis (married in 1951; divorced in 1962)"},
		{"Spouse(s)", "Eve Mavrakis (m. 1995; Div. 2017)", "Eve Mavrakis (married in 1995; divorced in 2017)"},
		{"Children", "Ann (b. 1950; d. 2 May 1990)", "Ann (born in 1950; died 2 May 1990)"},
		{"Year", "c. 1665", "around 1665"},
		{"Built", "12th c. 1150", "12th c. 1150"},
		{"Producer", "Kanye West (also exec.)", "Kanye West (also executive producer)"},
		{"Director", "M. Night Shyamalan", "M. Night Shyamalan"},
	} {
		if got := source.Read(c[1], value(c[0])); got.Text != c[2] || got.Flags != nil {
			t.Errorf("%q is %+v, want %q", c[1], got, c[2])
		}
	}
}

func TestReadOtherLanguages(t *testing.T) {
	for _, c := range [][3]string{
		{"de", "Eva ( verh. 1951; gesch. 1962)", "Eva (verheiratet 1951; geschieden 1962)"},
		{"fr", "Ève (ép. 1951)", "Ève (mariage en 1951)"},
		{"es", "Eva (matr. 1951)", "Eva (matrimonio en 1951)"},
		{"af", "Eva (getr. 1951)", "Eva (getroud 1951)"},
		{"ro", "Eva (căs. 1951)", "Eva (căsătorie în 1951)"},
		{"ru", "ок. 1665", "около 1665"},
		{"zh", "歌手[来源请求]", "歌手"},
		{"ko", "가수[출처 필요]", "가수"},
		{"hi", "गायक[उद्धरण चाहिए]", "गायक"},
		{"ar", "كاتب[بحاجة لمصدر]", "كاتب"},
		{"fi", "Eeva ( m. 1951) &amp; Aatami", "Eeva (m. 1951) & Aatami"},
	} {
		if got := source.Read(c[1], source.Context{From: langs.MustParse(c[0]), Key: "x"}).Text; got != c[2] {
			t.Errorf("%s: %q is %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestReadTitles(t *testing.T) {
	for title, want := range map[string]string{
		"HanoiThành phố Hà Nội":                  "Hanoi, Thành phố Hà Nội",
		"Daegu대구시":                               "Daegu, 대구시",
		"Canary IslandsIslas Canarias (Spanish)": "Canary Islands, Islas Canarias (Spanish)",
		"Judoat the Games":                       "Judo at the Games",
		"DreamWorks":                             "DreamWorks",
	} {
		if got := source.Read(title, source.Context{From: en, Title: title}).Text; got != want {
			t.Errorf("%q is %q, want %q", title, got, want)
		}
	}
}

func TestCleanLinesStay(t *testing.T) {
	for _, line := range []string{"", "Two  spaces , kept.", "It won 2 in 10 in Ohio.", "See [a] and [1].", "The .com boom of R&D; so?", "He ran 10 km 2 times."} {
		if got := source.Read(line, source.Context{From: en}); got.Text != line || got.Flags != nil || got.Copy {
			t.Errorf("%q is %+v", line, got)
		}
	}
}

func TestRespell(t *testing.T) {
	for _, c := range [][3]string{
		{"Joaquín Guzmán", "Joaqu’n Guzm‡n escaped.", "Joaquín Guzmán escaped."},
		{"Jhené Aiko", "Jhen? Aiko sings.", "Jhené Aiko sings."},
		{"Ignacy Moscicki", "Ignacy Mo_cicki left.", "Ignacy Moscicki left."},
		{"Wisconsin–Madison", "WisconsinÐMadison is old.", "Wisconsin–Madison is old."},
		{"", "ClŽment flew.", "Clément flew."},
		{"", "The cafÃ© closed.", "The café closed."},
		{"Jhené Aiko", "Is it Jhen?", "Is it Jhen?"},
		{"", "They’re from Texas.", "They’re from Texas."},
		{"So Dark?", "So Dark? is an album.", "So Dark? is an album."},
	} {
		got := source.Read(c[1], hypothesis(c[0]))
		if got.Text != c[2] || slices.Contains(got.Flags, source.Respelled) != (c[1] != c[2]) {
			t.Errorf("%q is %+v, want %q", c[1], got, c[2])
		}
	}
}

func TestFlagsAndCopies(t *testing.T) {
	for _, c := range []struct {
		text  string
		in    source.Context
		flags string
		copy  bool
	}{
		{"{}", hypothesis(), source.Junk, true},
		{"K", hypothesis(), source.Junk, true},
		{"[1]", value("Website"), source.Junk, true},
		{"Head of Christ has four syllables.", hypothesis(), source.Spelling, false},
		{"Let there be light", value("Motto in English"), source.Spelling, true},
		{"Fiat lux", value("Motto", "Motto", "Motto in English"), "", true},
		{"Be prepared", value("Motto", "Motto"), "", false},
		{"Chokku", value("McCune-Reischauer"), "", true},
		{"example.shop", value("Website"), "", true},
		{"Official website", value("Website"), "", false},
	} {
		if got := source.Read(c.text, c.in); got.Text != c.text || strings.Join(got.Flags, " ") != c.flags || got.Copy != c.copy {
			t.Errorf("%q is %+v, want flags %q and Copy %v", c.text, got, c.flags, c.copy)
		}
	}
}
