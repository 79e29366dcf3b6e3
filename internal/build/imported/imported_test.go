package imported

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"xinfotabs/internal/dataset"
	"xinfotabs/langs"
	"xinfotabs/langs/glossary"
)

var german = glossary.Builtin(langs.English, langs.MustParse("de"))

// table reads "Key: a, b; Key: c".
func table(text string) dataset.Table {
	var rows []dataset.Row
	for row := range strings.SplitSeq(text, "; ") {
		key, values, _ := strings.Cut(row, ": ")
		rows = append(rows, dataset.Row{Key: key, Values: strings.Split(values, ", ")})
	}
	return dataset.Table{ID: "T1", Title: "Title", Cells: dataset.Infobox(rows)}
}

// show marks a guess with ? and a gap with -.
func show(segments []Segment) string {
	var cells []string
	for _, s := range segments {
		text := "-"
		if s.Translation != nil {
			text = *s.Translation
		}
		if s.Misaligned != "" {
			text += "?"
		}
		cells = append(cells, text)
	}
	return strings.Join(cells, " ")
}

func TestAlignTable(t *testing.T) {
	for name, c := range map[string]struct{ source, translation, want string }{
		"same shape":  {"Born: 1921; Acts: Ann, Bob", "Geboren: 1921; Mit: Ann, Bob", "Title Geboren 1921 Mit Ann Bob"},
		"split row":   {"Acts: Ann, Bob; Born: 1921", "Mit: Ann; Akte: Bob; Geboren: 1921", "Title Mit? Ann? Bob? Geboren 1921"},
		"merged rows": {"Capital: Oslo; Area: 385; Capital city: Bergen", "Hauptstadt: Oslo, Bergen; Fläche: 385", "Title Hauptstadt? Oslo? Fläche 385 Hauptstadt? Bergen?"},
		"lost row":    {"Born: 1921; Home: Oslo; Died: 1998", "出生: 1921年; 逝世: 1998年", "Title 出生 1921年 -? -? 逝世 1998年"},
		"added row":   {"Born: 1921", "Geboren: 1921; Hinweis: keiner", "Title? Geboren 1921"},
		"keys alike":  {"Capital: Oslo; Capital city: Bergen", "Hauptstadt: Oslo; Hauptstadt: Bergen", "Title Hauptstadt Oslo Hauptstadt? Bergen"},
	} {
		if got := show(alignTable(table(c.source), table(c.translation))); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestRowsInAnotherOrderAreFlagged(t *testing.T) {
	source := table("Occupation: singer; Nationality: German; Born: 1950; Home: Oslo")
	for translation, moved := range map[string]bool{
		"Beruf: Sängerin; Nationalität: deutsch; Geboren: 1950; Heim: Oslo": false,
		"Nationalität: deutsch; Beruf: Sängerin; Geboren: 1950; Heim: Oslo": true,
		"A: Sängerin; B: deutsch; C: Oslo; D: 1950":                         true,
	} {
		segments := alignTable(source, table(translation))
		if doubtOrder(segments, source, table(translation), german); strings.Contains(show(segments), "?") != moved {
			t.Errorf("%s: got %s", translation, show(segments))
		}
	}
}

func TestValuesAreFoundHoweverTheRowsAreCut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	cut := func(values []string) (table dataset.Table) {
		var rows []dataset.Row
		for len(values) > 0 {
			n := 1 + random.IntN(min(len(values), 3))
			rows, values = append(rows, dataset.Row{Key: fmt.Sprint("key", len(rows)), Values: values[:n]}), values[n:]
		}
		return dataset.Table{Cells: dataset.Infobox(rows)}
	}
	for range 500 {
		values := make([]string, 1+random.IntN(12))
		for i := range values {
			values[i] = fmt.Sprint(random.IntN(1e6))
		}
		source, translation := cut(values), cut(values)
		segments := alignTable(source, translation)
		for i, cell := range source.Cells {
			if cell.Header != dataset.NoHeader && *segments[1+i].Translation != cell.Text {
				t.Fatalf("%v in %v gave %s", source.Rows(), translation.Rows(), show(segments))
			}
		}
		if flagged := strings.Contains(show(segments), "?"); flagged == slices.Equal(source.Cells, translation.Cells) {
			t.Fatalf("%v in %v gave %s", source.Rows(), translation.Rows(), show(segments))
		}
	}
}

func TestALostHypothesisCastsDoubtOnItsTablesOthers(t *testing.T) {
	data := func(records ...[]string) dataset.Dataset {
		columns := []string{dataset.TableColumn, dataset.HypothesisColumn, dataset.LabelColumn}
		return dataset.Dataset{Splits: []dataset.Split{dataset.NewSplit("dev", columns, records)}, Tables: map[string]dataset.Table{"T1": table("A: b"), "T2": {ID: "T2"}}}
	}
	got := Align(data([]string{"T1", "a", "E"}, []string{"T1", "b", "E"}, []string{"T2", "c", "E"}), data([]string{"T1", "B", "E"}, []string{"T2", "C", "E"}), german)
	if shown := show([]Segment{got["dev:T1:1"], got["dev:T1:2"], got["dev:T2:1"]}); shown != "B? - C" {
		t.Errorf("got %s", shown)
	}
}
