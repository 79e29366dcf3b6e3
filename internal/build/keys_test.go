package build

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xinfotabs/internal/dataset"
	"xinfotabs/langs"
)

func keysOf(t *testing.T, dir, tag string) (keys []string) {
	t.Helper()
	for _, row := range readSegments(t, dir, tag) {
		if row.Kind == dataset.Key {
			keys = append(keys, row.Translation)
		}
	}
	return keys
}

func TestARepeatedKeyGivesWayInAllOfItsRows(t *testing.T) {
	options, _ := onServer(t)
	options.To = []langs.Language{de}
	options.Dataset = writeDataset(t, table{"Country", `{"title": ["Chad"], "Capital city": ["1"], "Capital city": ["2"], "Capital": ["3"], "Capital city": ["4"]}`, []string{"Chad."}})
	mustRun(t, options)
	if keys := keysOf(t, options.Out, "de"); !slices.Equal(keys, []string{"Hauptstadtgebiet", "Hauptstadtgebiet", "Hauptstadt", "Hauptstadtgebiet"}) {
		t.Errorf("got %q", keys)
	}
}

// A translation that went through a map has lost one of the two rows.
func TestARepeatedKeyKeepsItsImportedRenderingInAllOfItsRows(t *testing.T) {
	for _, kept := range []string{`"Jahre aktiv": ["1990"], "Labels": ["Island"]`, `"Labels": ["Island"], "Jahre aktiv": ["2017"]`} {
		options, _ := onServer(t)
		options.To = nil
		options.Dataset = writeDataset(t, table{"Musician", `{"title": ["Ada"], "Years active": ["1990"], "Labels": ["Island"], "Years active": ["2017"]}`, []string{"Ada."}})
		theirs := filepath.Join(t.TempDir(), "de")
		must(t, os.MkdirAll(filepath.Join(theirs, "tables"), 0o777))
		must(t, os.WriteFile(filepath.Join(theirs, "tables", "de_T1.json"), []byte(`{"title": ["Ada"], `+kept+`}`), 0o666))
		must(t, os.WriteFile(filepath.Join(theirs, "de_dev.tsv"), []byte("table_id\thypothesis\tlabel\nT1\tAda.\tE\n"), 0o666))
		_, err := Import(t.Context(), options, []string{theirs}, nil)
		must(t, err)
		options.To = []langs.Language{de}
		mustRun(t, options)
		if keys := keysOf(t, options.Out, "de"); !slices.Equal(keys, []string{"Jahre aktiv", "Labels", "Jahre aktiv"}) {
			t.Errorf("from %s, got %q", kept, keys)
		}
	}
}

func TestAKeyThatTheModelOnlyCopiedIsDoubted(t *testing.T) {
	options, server := onServer(t)
	options.Dataset = writeDataset(t, table{"River", `{"title": ["Ebro"], "Mouth": ["1"], "GPS": ["2"], "Length": ["3"]}`, []string{"Ebro."}})
	server.Translate = func(text, _ string) string { return strings.ReplaceAll(text, "Length", "Extensão") }
	mustRun(t, options)
	rows := bySource(t, options.Out, "pt")
	if mouth := rows["Mouth"]; len(mouth.Reasons) != 1 || !strings.HasPrefix(mouth.Reasons[0].Text, "copied") || *mouth.Risk <= *rows["Length"].Risk || len(rows["GPS"].Reasons)+len(rows["Length"].Reasons) > 0 {
		t.Errorf("got %+v", rows)
	}
}
