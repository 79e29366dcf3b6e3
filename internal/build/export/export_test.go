package export

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xinfotabs/internal/build/corrections/correctionstest"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/internal/records"
)

// exported runs an export of a German folder in which two reviewers disagree about a key.
func exported(t *testing.T, options Options) (dir, messages string) {
	options.Dir, options.Out = t.TempDir(), t.TempDir()
	const model = "/home/secret/models/mine"
	correctionstest.Publish(t, options.Dir, correctionstest.Chicagos(), []string{"de"}, func(_ string, row *output.Segment) {
		row.Translation, row.BackTranslation, row.Model, row.Risk = strings.ToUpper(row.Source), new(strings.ToLower(row.Source)), new(model), new(0.1)
		if row.Source == "Near" {
			row.BackTranslation = new("  ")
		}
	})
	manifest, _ := output.ReadManifest(options.Dir)
	manifest.Models.Languages = map[string]lineup.LanguagePins{"de": {Tables: lineup.Pin{Model: model}, Back: lineup.Pin{Backend: "easynmt=http://secret.test"}}}
	const log = `{"v":1,"id":"a","by":"secret-ana","action":"edit","lang":"de","segment":"T1:r0c0","source":"Origin","text":"Herkunft"}
{"v":1,"id":"b","by":"secret-bo","action":"edit","lang":"de","segment":"T1:r0c0","source":"Origin","text":"Ursprung"}
{"v":1,"id":"c","by":"secret-bo","action":"exclude","lang":"de","segment":"dev:T2:1","source":"Chicago is over an hour long."}
`
	if err := os.WriteFile(filepath.Join(options.Dir, "corrections.jsonl"), []byte(log), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := manifest.Write(options.Dir); err != nil {
		t.Fatal(err)
	}
	var said strings.Builder
	display := progress.New(&said)
	defer display.Close()
	if _, err := Run(t.Context(), options, display); err != nil {
		t.Fatal(err)
	}
	return options.Out, said.String()
}

func TestTheHubsFolderNamesNoPersonOrMachine(t *testing.T) {
	dir, _ := exported(t, Options{Format: "hub"})
	book, _ := readLedger(dir)
	if len(book.Exports["hub"].Files) != 8 {
		t.Fatalf("got %v", book)
	}
	for name := range book.Exports["hub"].Files {
		content, err := os.ReadFile(filepath.Join(dir, name))
		text := string(content)
		if sheet, parseErr := records.Parse(name, content); filepath.Ext(name) == ".parquet" {
			for _, row := range sheet.Rows {
				text += sheet.Object(row)
			}
			err = parseErr
		}
		if err != nil || strings.Contains(text, "secret") || strings.HasPrefix(name, "de/") && strings.Contains(text, "HOUR LONG") {
			t.Errorf("%s: %v\n%q", name, err, text)
		}
	}
}

func TestTranslateTestHasTheBackTranslations(t *testing.T) {
	dir, messages := exported(t, Options{Setting: translateTest})
	got, _ := os.ReadFile(filepath.Join(dir, "de-back", "dev.jsonl"))
	const want = `{"id":"dev:T3:1","lang":"de","split":"dev","premise":"title: evanston; length: 7 km; NEAR: chicago, chicagoland;","hypothesis":"evanston is old.","label":"N"}` + "\n"
	if string(got) != want || !strings.Contains(messages, "is blank: 1, such as T3:r1c0") {
		t.Errorf("got %s%s", got, messages)
	}
}

func TestARefusedExportChangesNothing(t *testing.T) {
	dir := t.TempDir()
	text := func(text string) func(io.Writer) error {
		return func(w io.Writer) error { _, err := io.WriteString(w, text); return err }
	}
	if err := WriteFiles(t.Context(), dir, "x", dataset.Files{"a": text("old")}); err != nil {
		t.Fatal(err)
	}
	for name, write := range map[string]func(io.Writer) error{"../b": text("b"), "b": func(io.Writer) error { return io.ErrShortWrite }} {
		err := WriteFiles(t.Context(), dir, "x", dataset.Files{"a": text("new"), name: write})
		kept, _ := os.ReadFile(filepath.Join(dir, "a"))
		if entries, _ := os.ReadDir(dir); err == nil || string(kept) != "old" || len(entries) != 2 {
			t.Errorf("%s: got %v, %q, %v", name, err, kept, entries)
		}
	}
}

func TestARefusedExportMakesNoFolder(t *testing.T) {
	dir := t.TempDir()
	err := WriteFiles(t.Context(), filepath.Join(dir, "a", "b"), "x", dataset.Files{"c": func(io.Writer) error { return io.ErrShortWrite }})
	if left, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), filepath.Join("a", "b", "c")) || len(left) > 0 {
		t.Errorf("got %v, and %v is left", err, left)
	}
}
