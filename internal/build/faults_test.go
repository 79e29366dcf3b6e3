package build

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"xinfotabs/internal/lineup"
	"xinfotabs/langs"
)

// Each source here is one that t5-small, or a published dataset, gets wrong when left alone.
func TestKnownFaultsOnARealModel(t *testing.T) {
	var many []string
	for n := range 300 {
		many = append(many, fmt.Sprintf("Ann Berg%c%c", 'a'+n/26, 'a'+n%26))
	}
	names := strings.Join(many, ", ")
	options := Options{Out: t.TempDir(), From: langs.English, To: []langs.Language{de}, Models: lineup.Options{Models: []string{smallTranslator}}}
	options.Dataset = writeDataset(t,
		table{"Person", `{"title": ["The Right Honourable Joaquín Guzmán MP"], "Born": ["( 1981-03-02 ) March 2, 1981 (age 40)"], "Died": ["(aged 81)"],
			"Spouse(s)": ["Judy Carne ( m. 1963; div. 1965)"], "Website": ["katyperry .com", "www.example.org/ebro"], "Occupation": ["singer", "songwriter"]}`,
			[]string{"Joaqu’n Guzm‡n died in his 50's.", "Guzmán is a songwriter.", "{}", "Guzmán has two syllables.", "Guzmán served less than two decades."}},
		table{"Musician", `{"title": ["Nora Quill"], "Labels": ["Island", "Virgin", "Atlantic"], "Associated acts": ["Six Feet Under", "Scream", "Queen", "Now United"],
			"Genres": ["pop, pop rock, synth-pop, dance-pop, electropop"], "Occupation": ["Singer"], "Years active": ["1990"], "Members": ["` + names + `"], "Years active": ["2001"]}`,
			[]string{"Nora Quill signed with Island when she was young.", "Nora Quill is a female entertainer."}},
		table{"Country", `{"title": ["Republic of Chad"], "Capital": ["Vienna"], "Capital city": ["United States"], "Highest point": ["Mount Balbi"], "Area": ["504.38 km 2"],
			"Population": ["15,000"], "Elevation": ["995 m (3,264 ft)"], "Motto in English": ["Unity and work for all"], "History": ["The bridge opened in 1931. It closed in 1988."]}`,
			[]string{"Chad is a large country.", "The Republic of Chad has a membership over 100,000."}},
		table{"Painting", `{"title": ["Palace Music"], "Medium": ["Oil on canvas"], "Note": ["Oil paint is used", "Mascot 🐻 of the 1980 games", "★★★★☆", "/ˈsɪəriəm/", "Stable release 2.14.x", "Member of {{party}}"],
			"Dimensions": ["81 cm 58 cm (32 in 23 in)"], "Time": ["&lt; 2 minutes"]}`,
			[]string{"Palace Music was painted in the mid 1600s.", "It earned $47.318 million on a $212 budget."}},
		table{"Movie", `{"title": ["Darkest Hour"], "Country": ["United Kingdom", "United States"], "Distributed by": ["Walt Disney Pictures."]}`,
			[]string{"Darkest Hour was released in the United Kingdom before the United States.", "Darkest Hour was sold by Walt Disney Pictures last year."}},
		table{"Country", `{"title": ["Union of the Comoros"]}`, []string{"The Comoros are islands."}},
		table{"Album", `{"title": ["Tide"], "Released": ["1999"], "Recorded": ["1998"], "Length": ["48 : 11"]}`, []string{"Tide is the author's only album."}},
	)
	mustRun(t, options)
	rows := bySource(t, options.Out, "de")

	for source, want := range map[string]string{
		"( 1981-03-02 ) March 2, 1981 (age 40)": "2. März 1981 (40 Jahre alt)", "(aged 81)": "(im Alter von 81 Jahren)",
		"Judy Carne ( m. 1963; div. 1965)": "Judy Carne (verheiratet 1963; geschieden 1965)",
		"katyperry .com":                   "katyperry.com", "www.example.org/ebro": "www.example.org/ebro",
		"singer": "Sänger", "songwriter": "Songwriter", "Singer": "Sängerin",
		"Island": "Island", "Virgin": "Virgin", "Atlantic": "Atlantic", "Six Feet Under": "Six Feet Under", "Scream": "Scream", names: names,
		"Republic of Chad": "Republik Tschad", "Vienna": "Wien", "United States": "Vereinigte Staaten", "Mount Balbi": "Mount Balbi",
		"504.38 km 2": "504,38 km²", "15,000": "15.000", "995 m (3,264 ft)": "995 m (3.264 ft)", "48 : 11": "48:11", "&lt; 2 minutes": "< 2 Minuten",
		"81 cm 58 cm (32 in 23 in)": "81 cm × 58 cm (32 in × 23 in)", "Oil on canvas": "Öl auf Leinwand", "★★★★☆": "★★★★☆", "/ˈsɪəriəm/": "/ˈsɪəriəm/",
		"Released": "Veröffentlichung", "Recorded": "Aufnahme", "Length": "Länge", "Unity and work for all": "Unity and work for all",
	} {
		if got := rows[source]; strings.ReplaceAll(got.Translation, "\u00a0", " ") != want || slices.Contains(got.Flags, untranslated) {
			t.Errorf("%q became %q %v, want %q", source, got.Translation, got.Flags, want)
		}
	}
	for source, pattern := range map[string]string{
		"Joaqu’n Guzm‡n died in his 50's.": `^Joaquín Guzmán .*50 und 59`, "Guzmán is a songwriter.": `^Guzmán .*Songwriter`,
		"Guzmán served less than two decades.":              `weniger als 20 Jahre`,
		"Nora Quill signed with Island when she was young.": `^Nora Quill .* Island.* sie `,
		"Chad is a large country.":                          `Tschad ist`, "The Republic of Chad has a membership over 100,000.": `Republik Tschad .*(über|mehr als) 100\.000`,
		"The bridge opened in 1931. It closed in 1988.": `^Die Brücke .*1931.*\. .*1988`, "pop, pop rock, synth-pop, dance-pop, electropop": `^([^,]+,){4}[^,]+$`,
		"Oil paint is used": `Öl`, "Mascot 🐻 of the 1980 games": `🐻.* 1980`, "Stable release 2.14.x": `2\.14\.x`, "Member of {{party}}": `^Mitglied .*\{\{party\}\}`,
		"Palace Music was painted in the mid 1600s.": `Palace Music .*17\. Jahrhundert`, "It earned $47.318 million on a $212 budget.": `47,318.*212|212.*47,318`,
		"Darkest Hour was released in the United Kingdom before the United States.": `^Darkest Hour wurde .*Königreich.* vor den (Vereinigten Staaten|USA) `,
		"Darkest Hour was sold by Walt Disney Pictures last year.":                  `Walt Disney Pictures \pL`, "Union of the Comoros": `^Union der Komoren$`,
		"Tide is the author's only album.": `^Tide ist [^&"„]*$`,
	} {
		if got := rows[source]; !regexp.MustCompile(pattern).MatchString(got.Translation) || slices.Contains(got.Flags, untranslated) {
			t.Errorf("%q became %q %v, want %s", source, got.Translation, got.Flags, pattern)
		}
	}
	for source, flag := range map[string]string{
		"Joaqu’n Guzm‡n died in his 50's.": "respelled", "{}": "junk", "Guzmán has two syllables.": "spelling", "Unity and work for all": "spelling",
	} {
		if !slices.Contains(rows[source].Flags, flag) {
			t.Errorf("%q has the flags %v, want %s", source, rows[source].Flags, flag)
		}
	}
	if rows["Capital"].Translation == rows["Capital city"].Translation {
		t.Errorf("two keys are both %q", rows["Capital"].Translation)
	}
	var shape []int
	for _, row := range readLanguage(t, options.Out, "de").Tables["T2"].Rows() {
		shape = append(shape, len(row.Values))
	}
	if !slices.Equal(shape, []int{3, 4, 1, 1, 1, 1, 1}) {
		t.Errorf("the rows have %v values", shape)
	}
}
