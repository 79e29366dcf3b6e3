package premise

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"xinfotabs/internal/dataset"
)

func alone(table dataset.Table) dataset.Dataset {
	table.ID = "T"
	split := dataset.NewSplit("dev", []string{"table_id", "hypothesis"}, [][]string{{"T", "h"}})
	return dataset.Dataset{Splits: []dataset.Split{split}, Tables: map[string]dataset.Table{"T": table}}
}

func infobox(title string, rows ...dataset.Row) dataset.Table {
	return dataset.Table{Title: title, Cells: dataset.Infobox(rows)}
}

func row(key string, values ...string) dataset.Row { return dataset.Row{Key: key, Values: values} }

func premiseOf(t *testing.T, notes Notes, form Form, source, own dataset.Table) string {
	t.Helper()
	data, err := notes.Fill(form, alone(source), alone(own))
	if err != nil {
		t.Fatal(err)
	}
	return data.Splits[0].Examples[0].Premise
}

func TestParagraph(t *testing.T) {
	for want, row := range map[string]dataset.Row{
		"Ace was born on 6 May 1852 Lyon.":             row("Born", " 6 May 1852  Lyon"),
		"Ace was born in Lyon.":                        row("Born", "Lyon"),
		"Ace died on May 6, 1900.":                     row("Died", "May 6, 1900"),
		"Ace was founded in 1863.":                     row("Founded", "1863"),
		"Ace was directed by Jo and Al.":               row("Directed by", "Jo", "Al"),
		"The music of Ace is by Jo.":                   row("Music by", "Jo"),
		"Ace made $3 million at the box office.":       row("Box office", "$3 million"),
		"Ace has 3 children.":                          row("Children", "3"),
		"The children of Ace are Jo.":                  row("Children", "Jo"),
		"Ace has no children.":                         row("Children", "None"),
		"Ace has wifi.":                                row("Wifi", "Yes"),
		"Ace was restored.":                            row("Restored", "yes"),
		"The spouse of Ace is Jo.":                     row("Spouse(s)", "Jo"),
		"The spouses of Ace are Jo, Al and Bo.":        row("Spouse(s)", "Jo", "Al", "", "Bo"),
		"The GDP of Ace is 4.":                         row("GDP", "4"),
		"The species of Ace is Cat.":                   row("Species", "Cat"),
		"The speed of Ace is 1200 km/h.":               row("Speed", "1200 km/h"),
		"The owner of Ace is Acme Inc.":                row("Owner", "Acme Inc."),
		"The motto of Ace is {subject} {key}.":         row("Motto", "{subject} {key}"),
		"title: Ace; {values}: 1;":                     row("{values}", "1"),
		"title: Ace; Written by: ;":                    row("Written by"),
		"title: Ace; 1990: 4;":                         row("1990", "4"),
		"The état of Ace is Ain.":                      row("État", "Ain"),
		"The countries of origin of Ace are the Alps.": row("Countries of origin", "the Alps"),
	} {
		table := infobox("Ace", row)
		if got := premiseOf(t, NewNotes(), Form{Name: Paragraph}, table, table); got != want {
			t.Errorf("%v: got %q, want %q", row, got, want)
		}
	}
}

func TestForms(t *testing.T) {
	album := infobox("Ace", row("Genre", "Pop", "rock"), row("Length", "3:10"))
	album.Category = "Album"
	grid := dataset.Grid([][]string{{"Team", "Wins"}, {"Ace", "2"}, {"Bo", "1"}}, 1)
	grid.Title, grid.Legend = "Cups", "To 1990"
	notes := NewNotes()
	notes.Rows[RowsKey("dev:T:1", 1, 2)] = []int{1}
	notes.Definitions = map[string]string{DefinitionKey("T", 0, "Genre"): "{key}: a style.", DefinitionKey("T", 1, "Length"): "{key}: a time.", DefinitionKey("T", 0, "Team"): "{key}: a side."}
	for _, c := range []struct {
		table dataset.Table
		form  Form
		want  string
	}{
		{album, Form{Name: Template}, "The Genre of Ace are Pop and rock. The Length of Ace is 3:10."},
		{album, Form{Name: Paragraph, Rows: 2}, "Ace is an album. The genre of Ace is Pop and rock. The length of Ace is 3:10."},
		{album, Form{Rows: 1, Definitions: true}, "title: Ace; Length: 3:10; Length: a time."},
		{grid, Form{Rows: 1}, "title: Cups;\nTeam: Bo; Wins: 1;\nTo 1990;"},
		{grid, Form{Name: Paragraph, Rows: 1, Definitions: true}, "The title of the table is Cups.\nThe Team in row 2 is Bo. The Wins in row 2 is 1.\nTo 1990;\nTeam: a side."},
	} {
		if got := premiseOf(t, notes, c.form, c.table, c.table); got != c.want {
			t.Errorf("%v: got %q, want %q", c.form, got, c.want)
		}
	}
}

func TestCorrectionsReachThePremise(t *testing.T) {
	source, form := infobox("Munich", row("Mayor", "Jo"), row("Metro", "Yes")), Form{Name: Paragraph}
	own := infobox("München", row("Maier", "Jo"), row("U-Bahn", "Ja"))
	notes := NewNotes()
	notes.Sentences = map[string]string{}
	for i, s := range notes.Sayable(form, alone(source), alone(own)) {
		notes.Sentences[s.ID()] = []string{"Maier von {subject} ist {values}.", "{subject} hat U-Bahn."}[i]
	}
	for want, own := range map[string]dataset.Table{
		"Maier von München ist Jo. München hat U-Bahn.": own,
		"Maier von Minga ist Joe. Minga hat U-Bahn.":    infobox("Minga", row("Maier", "Joe"), row("U-Bahn", "Ja")),
		"title: München; Chef: Jo; U-Bahn: Nein;":       infobox("München", row("Chef", "Jo"), row("U-Bahn", "Nein")),
	} {
		if got := premiseOf(t, notes, form, source, own); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Whatever a table holds, no form loses a text, and the plain form is the table's own.
func TestRandomTables(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"", " ", "Born", "by", "of", "(s)", ":", "(", "{values}", "É", "東京", "$3", "Known", "\n", "."}
	text := func() (text string) {
		for range random.IntN(4) {
			text += pieces[random.IntN(len(pieces))] + pieces[random.IntN(2)]
		}
		return text
	}
	for range 2000 {
		var rows []dataset.Row
		lines := [][]string{{text(), text()}}
		for r := range random.IntN(4) {
			rows, lines = append(rows, row(text(), fmt.Sprint(text(), "v", r, "w"))), append(lines, []string{text(), fmt.Sprint("v", r, "w")})
		}
		table := infobox(text()+"Ace", rows...)
		if table.Category = text(); random.IntN(3) == 0 {
			table.Relational, table.HeaderRows, table.Cells = true, 1, dataset.Grid(lines, 1).Cells
		}
		if got := premiseOf(t, NewNotes(), Form{Rows: 9}, table, table); got != table.Premise() {
			t.Fatalf("got %q, want %q", got, table.Premise())
		}
		for _, name := range []string{Template, Paragraph} {
			got := premiseOf(t, NewNotes(), Form{Name: name}, table, table)
			for r := range rows {
				if !strings.Contains(got, fmt.Sprint("v", r, "w")) || !strings.Contains(got, "Ace") {
					t.Fatalf("%q lacks a text of %q", got, table.Premise())
				}
			}
		}
	}
}
