package fewshot

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"xinfotabs/langs"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	nouns  = strings.Fields("apple bridge candle doctor engine forest garden hammer island jacket kitchen ladder mirror needle orange pencil rabbit saddle teacher valley")
	german = strings.Fields("Schmetterling Kühlschrank Zeitschrift Geschwindigkeit Werkzeug Fahrzeug Schlüssel Gewitter Frühstück Wohnung Zahnbürste Eichhörnchen")
)

// web writes a table whose columns each start with their header. more holds other members of its object.
func web(more string, columns ...[]string) string {
	if more == "" {
		more = `"hasHeader": true, "headerRowIndex": 0, "url": "http://example.org/a"`
	}
	return fmt.Sprintf(`{"relation": %s, %s}`, must(json.Marshal(columns)), more)
}

func headed(name string, cells ...[]string) []string {
	return append([]string{name}, slices.Concat(cells...)...)
}

func times(n int, cells ...string) []string { return slices.Repeat(cells, n) }

func folder(t testing.TB, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	return dir
}

func published(path string) Options {
	return Options{Path: path, Languages: []langs.Language{langs.English}, Limits: Published()}
}

func run(t *testing.T, options Options) (summary Summary, examples []example) {
	var out bytes.Buffer
	summary = must(Run(t.Context(), options, &out, nil))
	for line := range bytes.Lines(out.Bytes()) {
		examples = append(examples, example{})
		must(0, json.Unmarshal(line, &examples[len(examples)-1]))
	}
	return summary, examples
}

func TestEachFilterOnBothSidesOfItsThreshold(t *testing.T) {
	colours := func(n int) []string { return times(n, "red", "blue")[:n] }
	numbers := strings.Fields("1 22 3.5 4% #5 6 7")
	// The padding keeps the table's own share low, so that only the task's filter is tried.
	padded := func(n int) (cells []string) {
		for _, noun := range nouns[:n] {
			cells = append(cells, noun+" that is in the house")
		}
		return cells
	}
	// Each pair is an input and an output column: the last that is kept, and the first that is not.
	for name, test := range map[string]struct {
		kept, dropped [2][]string
		reason        Reason
	}{
		"table rows":    {[2][]string{nouns[:6], colours(6)}, [2][]string{nouns[:5], colours(5)}, FewRows},
		"repeated rows": {[2][]string{slices.Concat(nouns[:6], nouns[:2]), colours(8)}, [2][]string{slices.Concat(nouns[:4], nouns[:5]), colours(9)}, FewRows},
		"table numbers": {[2][]string{slices.Concat(nouns[:6], numbers[:4]), colours(10)}, [2][]string{slices.Concat(nouns[:5], numbers[:5]), colours(10)}, ForeignTable},
		"table German":  {[2][]string{slices.Concat(nouns[:6], german[:4]), colours(10)}, [2][]string{slices.Concat(nouns[:5], german[:5]), colours(10)}, ForeignTable},
		"task rows":     {[2][]string{nouns[:8], append(colours(6), "", " ")}, [2][]string{nouns[:8], append(colours(5), "", "", "")}, FewExamples},
		"one to many":   {[2][]string{nouns[:8], colours(8)}, [2][]string{slices.Concat(nouns[:7], nouns[:1]), colours(8)}, Ambiguous},
		"classes":       {[2][]string{nouns[:6], colours(6)}, [2][]string{nouns[:6], times(6, "red")}, FewClasses},
		"output digits": {[2][]string{padded(10), slices.Concat(nouns[:8], numbers[:2])}, [2][]string{padded(10), slices.Concat(nouns[:7], numbers[:3])}, ForeignOutputs},
		"output German": {[2][]string{padded(10), slices.Concat(nouns[:8], german[:2])}, [2][]string{padded(10), slices.Concat(nouns[:7], german[:3])}, ForeignOutputs},
		// Three in 15 have an entropy of 0.722 bits, and three in 16 of 0.696.
		"balance": {[2][]string{nouns[:15], append(times(12, "red"), times(3, "blue")...)}, [2][]string{nouns[:16], append(times(13, "red"), times(3, "blue")...)}, Unbalanced},
	} {
		for _, side := range []struct {
			columns [2][]string
			want    Reason
		}{{test.kept, kept}, {test.dropped, test.reason}} {
			summary, examples := run(t, published(folder(t, map[string]string{"t.json": web("", headed("In", side.columns[0]), headed("Out", side.columns[1]))})))
			made := slices.ContainsFunc(examples, func(e example) bool { return e.OutputColName == "Out" })
			if made != (side.want == kept) || !made && summary.Dropped[side.want] == 0 {
				t.Errorf("%s: want reason %d; made a task: %v, dropped %v", name, side.want, made, summary.Dropped)
			}
		}
	}
}

func TestFiftyTasksForADomain(t *testing.T) {
	for tables, want := range map[int]int{50: 0, 51: 1} {
		files := map[string]string{}
		for i := range tables + 1 {
			url := []string{"https://WWW.example.org:8080/%zz", "http://example.org?page"}[i%2]
			if i == tables {
				url = "http://example.com/"
			}
			files[fmt.Sprintf("%02d.json", i)] = web(`"hasHeader": true, "url": "`+url+`"`, headed("In", nouns[:6]), headed("Out", times(3, "red", "blue")))
		}
		summary, examples := run(t, published(folder(t, files)))
		if summary.Tasks != 51 || summary.Dropped[FullDomain] != want || examples[49*6].File != "49.json" {
			t.Errorf("%d tables: %+v", tables, summary)
		}
	}
}

func TestOptionsAreFewAndShort(t *testing.T) {
	for want, classes := range map[bool][][]string{
		true:  {nouns[:10], {"the very long bridge", "the very long ladder"}},
		false: {nouns[:11], {"the very long bridge", "the very long kitchen"}},
	} {
		for _, classes := range classes {
			_, examples := run(t, published(folder(t, map[string]string{"t.json": web("", headed("In", nouns[:12]), headed("Out", times(6, classes...)[:12]))})))
			if got := examples[len(examples)-1].Options; got == nil || slices.Equal(got, classes) != want || !want && len(got) > 0 {
				t.Errorf("%q: options %q", classes, got)
			}
		}
	}
}

func TestShapesOfTables(t *testing.T) {
	things, colours := nouns[:6], times(3, "red", "blue")
	var byRow [][]string
	for i := range things {
		byRow = append(byRow, []string{things[i], colours[i]})
	}
	for want, table := range map[string]string{
		"[Thing] apple [Colour] ":   web(`"hasHeader": true, "tableOrientation": "VERTICAL"`, append([][]string{{"Thing", "Colour"}}, byRow...)...),
		"[0] apple [1] ":            web(`"hasHeader": false, "headerRowIndex": -1`, things, colours),
		"[Name] apple [Name_2] ":    web("", headed("Name", things), headed("Note", times(6, "")), headed("Name", colours)),
		"[Café] apple [1] ":         strings.ReplaceAll(web("", headed("Café", things), headed("", colours)), "é", "\xe9"),
		"[Thing] apple [<b> & co] ": "\ufeff" + web("", headed("Thing", things), headed("<b> & co", colours)),
	} {
		_, examples := run(t, published(folder(t, map[string]string{"t.json": table})))
		if len(examples) != 6 || examples[0].Input != want || examples[0].Output != "red" {
			t.Errorf("want %q, got %+v", want, examples)
		}
	}
}

func TestLanguages(t *testing.T) {
	dir := folder(t, map[string]string{
		"de.json": web("", headed("A", german[:6]), headed("B", german[6:])),
		"en.json": web("", headed("A", nouns[:6]), headed("B", nouns[6:12])),
		"ru.json": web("", headed("A", strings.Fields("яблоко мост свеча врач двигатель лес")), headed("B", strings.Fields("молоток остров куртка лестница зеркало учитель"))),
	})
	for tags, want := range map[string]string{"en": "en", "de": "de", "ru": "ru", "ru en": "en ru", "": "de en ru"} {
		options := published(dir)
		options.Languages = nil
		for tag := range strings.FieldsSeq(tags) {
			options.Languages = append(options.Languages, langs.MustParse(tag))
		}
		var got []string
		_, examples := run(t, options)
		for _, e := range examples {
			got = append(got, e.File[:2])
		}
		if strings.Join(slices.Compact(got), " ") != want {
			t.Errorf("--lang %s keeps %v", tags, slices.Compact(got))
		}
	}
}

func packed(files map[string]string) string {
	var buffer bytes.Buffer
	zipped := gzip.NewWriter(&buffer)
	archive := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		must(0, archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name]))}))
		must(io.WriteString(archive, files[name]))
	}
	must(0, errors.Join(archive.Close(), zipped.Close()))
	return buffer.String()
}

func TestAnyPackingOnAnyCoresGivesTheSameTasks(t *testing.T) {
	files, next := map[string]string{"0.json": "{broken", "notes.txt": "not a table"}, tables(nouns, german)
	for i := range 300 {
		files[fmt.Sprintf("t%03d.json", i)] = string(next())
	}
	summary, want := run(t, published(folder(t, files)))
	if summary.Dropped[Unreadable] != 1 || summary.Tasks < 50 {
		t.Fatalf("%+v", summary)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(7))
	if _, got := run(t, published(filepath.Join(folder(t, map[string]string{"a.tar.gz": packed(files)}), "a.tar.gz"))); !reflect.DeepEqual(got, want) {
		t.Error("a tar gives other tasks than its folder")
	}
	lines := ""
	for _, name := range slices.Sorted(maps.Keys(files))[2:] {
		lines += files[name] + "\r\n"
	}
	for name, content := range map[string]string{"a.tgz": packed(map[string]string{"b.tar.gz": packed(files)}), "a.jsonl": lines} {
		if _, got := run(t, published(folder(t, map[string]string{name: content}))); !slices.EqualFunc(got, want, func(a, b example) bool { return a.Input == b.Input }) {
			t.Errorf("%s in a folder gives %d examples, want %d", name, len(got), len(want))
		}
	}
	cut := folder(t, map[string]string{"a.tgz": packed(files)[:20_000]})
	if _, err := Run(t.Context(), published(cut), io.Discard, nil); err == nil || !strings.Contains(err.Error(), "a.tgz") {
		t.Errorf("an archive that is cut short gives %v", err)
	}
}
