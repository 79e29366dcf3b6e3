package build

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/parquet-go/parquet-go"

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

var de, fr = langs.MustParse("de"), langs.MustParse("fr")

// onServer builds the sample into German with no local model.
func onServer(t *testing.T) (Options, *translatetest.Server) {
	t.Helper()
	server := translatetest.NewServer(t)
	return Options{
		Dataset: sample, Out: filepath.Join(t.TempDir(), "out"), From: langs.English, To: []langs.Language{de},
		Models: lineup.Options{Backends: []string{"easynmt=" + server.URL}, Tagger: "none"},
	}, server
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
