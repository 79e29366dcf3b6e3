package glossary_test

import (
	"fmt"
	"slices"
	"testing"

	"xinfotabs/langs"
	"xinfotabs/langs/glossary"
)

func Example() {
	french := glossary.Builtin(langs.English, langs.MustParse("fr"))
	fmt.Println(french.Key("Album", "Length"), french.Key("Bridge", "Length"))
	fmt.Println(french.ValueFor("Musician", "Occupation(s)", "Singer", true))

	own, _ := glossary.Parse("terms.tsv", "source\tfr\nLength\tMinutage\n")
	fmt.Println(french.With(own).Key("Album", "Length"))
	// Output:
	// [Durée] [Longueur]
	// Chanteuse true
	// [Minutage Durée]
}

func into(tag string) *glossary.Glossary {
	return glossary.Builtin(langs.English, langs.MustParse(tag))
}

func parse(t *testing.T, text string) *glossary.File {
	t.Helper()
	file, err := glossary.Parse("terms.tsv", text)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestKey(t *testing.T) {
	for _, c := range []struct {
		to, category, key string
		want              []string
	}{
		{"de", "Album", "Released", []string{"Veröffentlichung"}},
		{"fr", "Movie", "Directed by", []string{"Réalisation"}},
		{"zh", "Musician", "Labels", []string{"唱片公司"}},
		{"es", "Album", "Length", []string{"Duración"}},
		{"es", "Bridge", "Length", []string{"Longitud"}},
		{"es", "Album", "Recorded", []string{"Grabación"}},
		{"de", "Painting", "Medium", []string{"Technik"}},
		{"de", "paintings", "Medium", []string{"Technik"}},
		{"de", "No such category", "Medium", []string{"Medium"}},
		{"de", "Country", "Capital", []string{"Hauptstadt"}},
		{"de", "Country", "Capital city", []string{"Hauptstadt", "Hauptstadtgebiet"}},
		{"de", "Person", " SPOUSE (s) ", []string{"Ehepartner"}},
		{"de", "Architecture", "Laid\u00a0down:", []string{"Kiellegung"}},
		{"de", "City", "Population (2011)", []string{"Einwohner (2011)"}},
		{"de", "City", "Population (urban)", nil},
		{"de", "Person", "Favourite biscuit", nil},
		{"de", "Person", "", nil},
		{"de-AT", "Person", "Born", []string{"Geboren"}},
		{"zh-CN", "Country", "Capital", []string{"首都"}},
		{"zh-Hant", "Country", "Capital", nil},
		{"fi", "Person", "Born", nil},
	} {
		if got := into(c.to).Key(c.category, c.key); !slices.Equal(got, c.want) {
			t.Errorf("%s: Key(%q, %q) = %q; want %q", c.to, c.category, c.key, got, c.want)
		}
	}
}

func TestCategory(t *testing.T) {
	for category, want := range map[string]string{
		"Painting": "Gemälde", "Food&Drinks": "Essen und Trinken", "WineYard": "Weinbaugebiet",
		"Universtiy": "Universität", "Born": "", "": "",
	} {
		if got, ok := into("de").Category(category); got != want || ok != (want != "") {
			t.Errorf("Category(%q) = %q, %v; want %q", category, got, ok, want)
		}
	}
}

func TestValue(t *testing.T) {
	for _, c := range []struct{ to, category, key, text, want string }{
		{"de", "Painting", "Medium", "Oil-on-canvas", "Öl auf Leinwand"},
		{"fr", "Musician", "Instruments", "drums", "batterie"},
		{"fr", "Musician", "Instrument(s)", "Drums", "Batterie"},
		{"ru", "Album", "Genre", "Hip-hop", "Хип-хоп"},
		{"zh", "Person", "Occupation", "singer–songwriter", "创作歌手"},
		{"de", "Person", "Occupation", "Actress", "Schauspielerin"},
		{"de", "Person", "Occupation", "Singer", ""}, // It depends on gender.
		{"de", "Musician", "Labels", "Pop", ""},
		{"de", "Animal", "Colour", "Chestnut", "Fuchs"},
		{"de", "Food", "Colour", "Chestnut", ""},
		{"es", "Sport", "Olympic", "Yes", "Sí"},
		{"de", "Movie", "Country", "United States", "Vereinigte Staaten"},
		{"zh", "Movie", "Country", "France", "法国"},
		{"fi", "Movie", "Country", "France", "Ranska"},
		{"de", "City", "Country", "Georgia", "Georgien"},
		{"de", "Person", "Born", "Georgia", ""},
		{"de", "Movie", "Starring", "Jordan", ""},
		{"es", "Movie", "Language", "German", "Alemán"},
		{"de", "Country", "Official languages (2011)", "French", "Französisch"},
		{"de", "Person", "Nationality", "Hungarian", "Ungarisch"},
		{"de", "Person", "Born", "Moscow", "Moskau"},
		{"fr", "Movie", "Country", "U.K.", "Royaume-Uni"},
		{"de", "Person", "Born", "Florence", ""},
		{"de", "Musician", "Labels", "London", ""},
		{"de", "Person", "Relative(s)", "half-sister", "Halbschwester"},
		{"es", "Person", "Spouse(s)", "engaged", "compromiso"},
		{"fr", "Movie", "Music by", "songs", "chansons"},
		{"de", "Country", "Religion (2011)", "Judaism", "Judentum"},
		{"de", "Country", "Demonym(s)", "Hungarian", "Ungarisch"},
		{"de", "Movie", "Country", "", ""},
	} {
		if got, ok := into(c.to).Value(c.category, c.key, c.text); got != c.want || ok != (c.want != "") {
			t.Errorf("%s: Value(%q, %q, %q) = %q, %v; want %q", c.to, c.category, c.key, c.text, got, ok, c.want)
		}
	}
}

func TestValueFor(t *testing.T) {
	for _, c := range []struct{ to, key, text, male, female string }{
		{"de", "Occupation", "singer", "Sänger", "Sängerin"},
		{"ar", "Occupation", "actor", "ممثل", "ممثلة"},
		{"zh", "Occupation", "singer", "歌手", "歌手"},
		{"zh", "Occupation", "songwriter", "词曲作家", "词曲作家"},
		{"ro", "Profession", "Engineer", "Inginer", "Ingineră"},
		{"es", "Nationality", "British", "Británico", "Británica"},
	} {
		male, _ := into(c.to).ValueFor("Person", c.key, c.text, false)
		female, _ := into(c.to).ValueFor("Person", c.key, c.text, true)
		if male != c.male || female != c.female {
			t.Errorf("%s: %s is %q and %q; want %q and %q", c.to, c.text, male, female, c.male, c.female)
		}
	}
}

func TestUsersEntriesComeFirst(t *testing.T) {
	builtin := into("de-AT")
	g := builtin.With(parse(t, `source,kind,category,key,gender,de,de-AT
Length,key,,,,Dauer,
Length,key,Bridge,,,Spannweite,Stützweite
Paintings,category,,,,Bild,
France,,,Country,,la France,
singer,,,@occupation,female,Vokalistin,
`)).With(nil)
	first := func(text string, _ bool) string { return text }
	for _, c := range []struct{ name, got, want string }{
		{"over a narrower built-in row", g.Key("Album", "Length")[0], "Dauer"},
		{"the category's and region's own", g.Key("Bridge", "Length")[0], "Stützweite"},
		{"another spelling of a category", first(g.Category("Painting")), "Bild"},
		{"as written", first(g.Value("Movie", "Country", "France")), "la France"},
		{"not under another key", first(g.Value("Person", "Born", "France")), "Frankreich"},
		{"by group and gender", first(g.ValueFor("Person", "Profession", "Singer", true)), "Vokalistin"},
		{"not for the other gender", first(g.ValueFor("Person", "Profession", "Singer", false)), "Sänger"},
		{"the later file", g.With(parse(t, "source,de\nLength,Zeit")).Key("Album", "Length")[0], "Zeit"},
		{"the original is unchanged", builtin.Key("Album", "Length")[0], "Länge"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %q; want %q", c.name, c.got, c.want)
		}
	}
}

func TestSourceLanguageWithNoData(t *testing.T) {
	g := glossary.Builtin(langs.MustParse("fi"), langs.MustParse("de")).With(parse(t, "source,de\nSyntynyt,Geboren"))
	if got := g.Key("Henkilö", "Syntynyt"); !slices.Equal(got, []string{"Geboren"}) {
		t.Errorf("the user's key is %q", got)
	}
	if got, ok := g.Value("Movie", "Country", "France"); ok {
		t.Errorf("an English value is %q", got)
	}
}
