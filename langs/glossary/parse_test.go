package glossary_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"xinfotabs/langs"
	"xinfotabs/langs/glossary"
)

const sample = "source\tcategory\tde\nShoe size\t\tSchuhgröße\nHull, length\tShip\tRumpf, Länge\n"

func checkSample(t *testing.T, text string) {
	t.Helper()
	g := into("de").With(parse(t, text))
	got := slices.Concat(g.Key("Person", "Shoe size"), g.Key("Ship", "Hull, length"), g.Key("Person", "Hull, length"))
	if want := []string{"Schuhgröße", "Rumpf, Länge"}; !slices.Equal(got, want) {
		t.Errorf("got %q; want %q", got, want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const csv = "source,category,de\nShoe size,,Schuhgröße\n\"Hull, length\",Ship,\"Rumpf, Länge\"\n"
	replace := strings.ReplaceAll
	for name, text := range map[string]string{
		"plain":              sample,
		"BOM":                "\ufeff" + sample,
		"CRLF":               replace(sample, "\n", "\r\n"),
		"no last line end":   strings.TrimSpace(sample),
		"trailing tabs":      replace(sample, "\n", "\t\t\n"),
		"empty rows":         replace(sample, "\n", "\n\n\t\t\n"),
		"padded cells":       replace(sample, "\t", " \t\u00a0"),
		"title":              "Our terms\t\t\n\n" + sample,
		"comment":            sample + "# To do:  ships\n",
		"header's case":      replace(sample, "source\tcategory\tde", "Source\tCATEGORY\tDE"),
		"dash for nothing":   replace(sample, "\t\t", "\t-\t"),
		"untranslated rows":  sample + "Beam\nKeel\t\t\n",
		"joined files":       "\ufeffsource\tkind\tcategory\tde\nShoe size\tkey\t\tSchuhgröße\n\ufeffsource\tkind\tcategory\tde\nHull, length\t\tShip\tRumpf, Länge\n",
		"repeated rows":      sample + sample,
		"notes, reordered":   "de\tRemarks\tsource\tcategory\nSchuhgröße\t\"two\nlines\"\tShoe size\nRumpf, Länge\t\tHull, length\tShip\n",
		"semicolons":         replace(sample, "\t", ";"),
		"full-width letters": replace(sample, "Ship", "Ｓｈｉｐ"),
		"decomposed accents": replace(replace(sample, "ö", "o\u0308"), "ä", "a\u0308"),
		"Excel's sep line":   "sep=;\n" + replace(sample, "\t", ";"),
		"CSV":                csv,
		"CSV with spaces":    replace(csv, "Ship,", " Ship, "),
		"CSV, typed quote":   csv + "12\" single,,Maxi\n",
		"TSV, typed quote":   sample + "\"Weird\" name\t\t\"Seltsamer\" Name\n",
	} {
		t.Run(name, func(t *testing.T) { checkSample(t, text) })
	}
}

// Parse takes decoded text. The command decodes with BOMOverride, as here.
func TestEncodings(t *testing.T) {
	for name, e := range map[string]encoding.Encoding{
		"UTF-8 with BOM": unicode.UTF8BOM,
		"UTF-16LE":       unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":       unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		t.Run(name, func(t *testing.T) {
			saved := strings.ReplaceAll(sample, "\n", "\r\n")
			text, _, err := transform.String(transform.Chain(e.NewEncoder(), unicode.BOMOverride(transform.Nop)), saved)
			if err != nil {
				t.Fatal(err)
			}
			checkSample(t, text)
		})
	}
}

func TestCells(t *testing.T) {
	g := into("de").With(parse(t, "source\tde\nKeel|Keels\tKiel | Schiffskiel\nA\\|B\tC\\|D\n12\" single\t12\"-Single\nC\tZeh\nCafe\u0301\tKaffeehaus\n"))
	for key, want := range map[string][]string{
		"Keels": {"Kiel", "Schiffskiel"}, "A|B": {"C|D"}, `12" single`: {`12"-Single`}, "C++": nil, "Café": {"Kaffeehaus"},
	} {
		if got := g.Key("", key); !slices.Equal(got, want) {
			t.Errorf("Key(%q) = %q; want %q", key, got, want)
		}
	}
}

func TestBadFiles(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "line 1: no header",
		"Born\tGeboren\n":                       "line 1: no header",
		"source\tnote\n":                        "line 1: no column for a language",
		"source\tGerman\n":                      `line 1: column "German" is not`,
		"source\tde\tdeu\n":                     "line 1: two columns are de",
		"source\tde\n\n\tGeboren\n":             "line 3: no source",
		"source\tde\nBorn    Geboren\n":         `line 2: "Born    Geboren" has spaces between its cells`,
		"source,de\nBorn,Geboren, am\n":         `line 2: "am" is in column 3, which has no heading`,
		"source\tde\nBorn\t#N/A\n":              "line 2: #N/A is a spreadsheet's error",
		"source\tde\nBorn\t\"Ge\nboren\"\n":     `line 2: the cell that starts "Ge" has a tab or a line break`,
		"source,kind,de\nBorn,label,Geboren\n":  `line 2: unknown kind "label"`,
		"source,gender,de\nsinger,f,Sängerin\n": `line 2: unknown gender "f"`,
		"source,kind,key,de\nBorn,key,Born,x\n": "line 2: only a value has a key or a gender",
		"source,de\nBorn,Geboren\nborn,Geburt":  `line 3: "born" is "Geburt" in de, but "Geboren" on line 2`,
	} {
		if _, err := glossary.Parse("terms.tsv", text); err == nil || !strings.Contains(err.Error(), "terms.tsv, "+want) {
			t.Errorf("Parse(%q) fails with %v; want %s", text, err, want)
		}
	}
}

func TestCovers(t *testing.T) {
	file := parse(t, "source,de,pt-BR,zh\n")
	for tag, want := range map[string]bool{
		"de": true, "de-AT": true, "pt-BR": true, "pt-PT": false, "zh-Hans": true, "zh-TW": false, "fr": false,
	} {
		if got := file.Covers(langs.MustParse(tag)); got != want {
			t.Errorf("Covers(%s) = %v", tag, got)
		}
	}
}
