package build

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/parquet-go/parquet-go"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/lineup"
	"xinfotabs/langs"
	"xinfotabs/translate/translatetest"
)

const (
	sample      = "../../testdata/sample"
	smallScorer = "sentence-transformers/all-MiniLM-L6-v2"
)

var de, fr, pt = langs.MustParse("de"), langs.MustParse("fr"), langs.MustParse("pt")

// onServer builds the sample with no local model, into Portuguese, which has no glossary or word lists.
func onServer(t *testing.T) (Options, *translatetest.Server) {
	t.Helper()
	server := translatetest.NewServer(t)
	return Options{
		Dataset: sample, Out: filepath.Join(t.TempDir(), "out"), From: langs.English, To: []langs.Language{pt},
		Models: lineup.Options{Backends: []string{"easynmt=" + server.URL}, Tagger: "none"},
	}, server
}

// A table is JSON as InfoTabS has it, with hypotheses that are labelled E, C, E and so on.
type table struct {
	category, json string
	hypotheses     []string
}

// writeDataset numbers the tables from T1, in the split dev.
func writeDataset(t *testing.T, tables ...table) string {
	t.Helper()
	files := map[string]string{"maindata/infotabs_dev.tsv": "table_id\thypothesis\tlabel\n", "tables/table_categories.tsv": "table_id\tcategory\n"}
	for n, table := range tables {
		id := fmt.Sprint("T", n+1)
		files["tables/json/"+id+".json"] = table.json
		files["tables/table_categories.tsv"] += id + "\t" + table.category + "\n"
		for i, hypothesis := range table.hypotheses {
			files["maindata/infotabs_dev.tsv"] += id + "\t" + hypothesis + "\t" + "EC"[i%2:][:1] + "\n"
		}
	}
	dir := t.TempDir()
	for name, text := range files {
		if err := atomicfile.WriteBytes(filepath.Join(dir, name), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// bySource gives a language's segments by their source.
func bySource(t *testing.T, dir, tag string) map[string]output.Segment {
	t.Helper()
	rows := map[string]output.Segment{}
	for _, row := range readSegments(t, dir, tag) {
		rows[row.Source] = row
	}
	return rows
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustRun(t *testing.T, options Options) *Summary {
	t.Helper()
	summary, err := Run(t.Context(), options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func (s *Summary) computed() map[string]int {
	counts := map[string]int{}
	for _, stage := range s.Stages {
		if stage.Computed > 0 {
			counts[stage.Name] = stage.Computed
		}
	}
	return counts
}

func readSegments(t *testing.T, dir, tag string) []output.Segment {
	t.Helper()
	rows, err := parquet.ReadFile[output.Segment](filepath.Join(dir, tag, "segments.parquet"))
	if err != nil || len(rows) == 0 {
		t.Fatalf("%d segments, %v", len(rows), err)
	}
	return rows
}

func readLanguage(t *testing.T, dir, tag string) dataset.Dataset {
	t.Helper()
	manifest, err := output.ReadManifest(dir)
	if err != nil {
		t.Fatal(err)
	}
	data, err := manifest.ReadLanguage(dir, tag)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// published gives the content of every file that readers see.
func published(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	for _, pattern := range []string{"[a-zA-Z]*.*", "*/*.parquet"} {
		paths, _ := filepath.Glob(filepath.Join(dir, pattern))
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			files[path[len(dir):]] = string(content)
		}
	}
	return files
}
