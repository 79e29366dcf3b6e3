package build

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/engine/hub"
	"xinfotabs/internal/engine/hub/hubtest"
	"xinfotabs/langs"
)

func userGlossary(t *testing.T, text string) *brief.Glossary {
	t.Helper()
	path := filepath.Join(t.TempDir(), "terms.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	glossary, err := brief.ReadGlossary(path)
	if err != nil {
		t.Fatal(err)
	}
	return glossary
}

func TestAUsersGlossaryComesFirstAndStays(t *testing.T) {
	options, _ := onServer(t)
	options.To, options.Terms.Glossary = []langs.Language{de}, userGlossary(t, "source,fr\nBorn,Né\n")
	if _, err := Run(t.Context(), options, nil); err == nil || !strings.Contains(err.Error(), "no column for [de]") {
		t.Errorf("a glossary for another language gave %v", err)
	}
	for _, glossary := range []*brief.Glossary{userGlossary(t, "source,de\nBorn,Geburt\n"), nil} {
		options.Terms.Glossary = glossary
		mustRun(t, options)
		if rows := bySource(t, options.Out, "de"); rows["Born"].Translation != "Geburt" || rows["Died"].Translation != "Gestorben" {
			t.Errorf("got %q and %q", rows["Born"].Translation, rows["Died"].Translation)
		}
	}
}

// The server spells the name one way alone and another in a sentence.
func TestANameHasOneRenderingInAnotherScript(t *testing.T) {
	options, server := onServer(t)
	options.To = []langs.Language{langs.MustParse("ru")}
	options.Dataset = writeDataset(t, table{"Person", `{"title": ["Marta Velden"], "Born": ["1921"]}`, []string{"Marta Velden lived long.", "Velden lived long."}})
	server.Translate = func(text, _ string) string {
		if !strings.Contains(text, "lived") {
			return strings.NewReplacer("Marta", "Марта", "Velden", "Велден").Replace(text)
		}
		return strings.NewReplacer("Marta", "Марфа", "Velden", "Фельден", "lived long", "жила долго").Replace(text)
	}
	for _, c := range []struct{ names, first, last string }{{"", "Марта", "Велден"}, {brief.KeepNames, "Marta", "Velden"}, {"", "Marta", "Velden"}} {
		options.Terms.Names = c.names
		mustRun(t, options)
		rows, name := bySource(t, options.Out, "ru"), c.first+" "+c.last
		if rows["Marta Velden"].Translation != name || rows["Marta Velden lived long."].Translation != name+" жила долго." || rows["Velden lived long."].Translation != c.last+" жила долго." {
			t.Errorf("--names %q: %+v", c.names, rows)
		}
	}
}

func TestHypothesesWithDifferentLabelsStayDifferent(t *testing.T) {
	options, server := onServer(t)
	options.Dataset = writeDataset(t, table{"Person", `{"title": ["Ada"]}`, []string{"Ada is a singer.", "Ada is a songwriter."}})
	server.Translate = func(_, _ string) string { return "Ada é uma cantora." }
	mustRun(t, options)
	if rows := bySource(t, options.Out, "pt"); rows["Ada is a singer."].Translation != "Ada é uma cantora." || len(rows["Ada is a songwriter."].Flags) != 1 {
		t.Errorf("%+v", rows)
	}
}

func TestAKeyTakesTheRenderingThatItsRowsShow(t *testing.T) {
	options, server := onServer(t)
	options.Dataset = writeDataset(t, table{"Album", `{"title": ["Tide"], "Length": ["48:11", "50:02"]}`, []string{"Tide."}})
	server.Translate = func(text, _ string) string {
		return strings.NewReplacer("Length |", "Duração |", "Length", "Comprimento").Replace(text)
	}
	if mustRun(t, options); bySource(t, options.Out, "pt")["Length"].Translation != "Duração" {
		t.Errorf("%+v", bySource(t, options.Out, "pt"))
	}
}

// The hub has a model of random weights in the place of the second default, and then t5-small as the third.
func TestWhatTheDefaultModelFailsAtGoesToTheNext(t *testing.T) {
	const first, source = "Helsinki-NLP/opus-mt-en-de", "The 250 houses were built in 1931."
	t5, err := hub.NewClient(hub.Options{}).Fetch(t.Context(), smallTranslator, "")
	if err != nil {
		t.Fatal(err)
	}
	const random = "../../testdata/checkpoints/marian"
	options := Options{Dataset: writeDataset(t, table{"City", `{"title": ["Oban"]}`, []string{source}}), Out: t.TempDir(), From: langs.English, To: []langs.Language{de}}
	options.Models.Tagger = "none"
	hubtest.Use(t, hubtest.Start(t, map[string]string{first: random}).URL)
	if mustRun(t, options); len(bySource(t, options.Out, "de")[source].Flags) == 0 {
		t.Fatal("with no next model, the text did not fail")
	}
	hubtest.Use(t, hubtest.Start(t, map[string]string{first: random, smallTranslator: t5.Dir}).URL)
	for range 2 {
		mustRun(t, options)
		if row := bySource(t, options.Out, "de")[source]; !strings.HasPrefix(row.Translation, "Die 250 Häuser wurden 1931") || *row.Model != smallTranslator || len(row.Flags) > 0 {
			t.Fatalf("%+v", row)
		}
	}
	options.Models.Models = []string{first}
	if mustRun(t, options); len(bySource(t, options.Out, "de")[source].Flags) == 0 {
		t.Error("a model that was named was swapped")
	}
}
