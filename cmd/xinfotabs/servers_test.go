//go:build external && unix

package main

import (
	"cmp"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/testenv"
)

// startServer runs a program with a free port as its last argument, until a path of it answers.
func startServer(t *testing.T, path string, args ...string) (url string) {
	t.Helper()
	url = "http://" + freeAddress(t)
	startDaemon(t, nil, append(args, url[strings.LastIndex(url, ":")+1:])...)
	until(t, url, func() bool {
		response, err := http.Get(url + path)
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	})
	return url
}

// buildSpanish gives the segments of a build, once it has checked that they line up with the source's.
func buildSpanish(t *testing.T, dir string, flags ...string) []output.Segment {
	t.Helper()
	out := t.TempDir()
	startDaemon(t, nil, append([]string{"xinfotabs", "build", dir, "--to", "es", "--out", out}, flags...)...).succeeds(t)
	manifest, err := output.ReadManifest(out)
	english, enErr := manifest.ReadLanguage(out, "en")
	spanish, esErr := manifest.ReadLanguage(out, "es")
	rows, rowsErr := parquet.ReadFile[output.Segment](filepath.Join(out, "es", "segments.parquet"))
	if err := cmp.Or(err, enErr, esErr, rowsErr); err != nil {
		t.Fatal(err)
	}
	aligned := slices.EqualFunc(english.Segments(), spanish.Segments(), func(a, b dataset.Segment) bool { return a.ID == b.ID && b.Text != "" })
	if !aligned || len(rows) != len(english.Segments()) || len(rows) == 0 {
		t.Fatalf("the source has %v, and the translation %v", english.Segments(), spanish.Segments())
	}
	return rows
}

func TestApertiumGivesAScoredDataset(t *testing.T) {
	// APY has no flag for its address, and would listen on all.
	const onLoopback = `import functools, runpy
from tornado.httpserver import HTTPServer
HTTPServer.bind = functools.partialmethod(HTTPServer.bind, address="127.0.0.1")
runpy.run_path("/usr/bin/apertium-apy", run_name="__main__")`
	backend := "apertium=" + startServer(t, "/listPairs", "/usr/bin/python3", "-c", onLoopback, "/usr/share/apertium/modes", "--port")
	var untranslated []string
	rows := buildSpanish(t, "../../testdata/sample", "--split", "dev", "--backend", backend, "--back-model", backend, "--preset", "fast")
	for _, row := range rows {
		if row.BackTranslation == nil || row.Paraphrase == nil || row.Multilingual == nil || row.BERTScore == nil || row.Risk == nil || row.Likelihood != nil {
			t.Errorf("the scores of %+v are not a server's", row)
		}
		if slices.Contains(row.Flags, "untranslated") {
			untranslated = append(untranslated, row.Source)
		}
	}
	if len(untranslated) > len(rows)/10 || !slices.ContainsFunc(rows, func(row output.Segment) bool { return strings.Contains(row.Translation, "varios premios") }) {
		t.Errorf("%q stayed English, of %+v", untranslated, rows)
	}
}

func TestASmallChatModelGivesAnAlignedDataset(t *testing.T) {
	model := filepath.Join(t.TempDir(), "smollm2.gguf")
	startDaemon(t, nil, testenv.Python(), "../../scripts/smollm_gguf.py", model).succeeds(t)
	url := startServer(t, "/health", "llama-server", "--model", model, "--alias", "smollm2", "--threads", "1", "--host", "127.0.0.1", "--port")
	rows := buildSpanish(t, "testdata/tiny", "--backend", "openai="+url+"/v1", "--scores", "none", "--tagger", "none")
	if !slices.ContainsFunc(rows, func(row output.Segment) bool { return row.Model != nil && *row.Model == "smollm2" }) {
		t.Errorf("nothing came from the model: %+v", rows)
	}
}

func TestServeIsABackendAndAScorer(t *testing.T) {
	address := freeAddress(t)
	startDaemon(t, nil, "xinfotabs", "serve", "--listen", address, "--to", "de", "--model", "google-t5/t5-small", "--beam", "1",
		"--embedding-model", "sentence-transformers/all-MiniLM-L6-v2").says(t, address)
	out := t.TempDir()
	startDaemon(t, nil, "xinfotabs", "build", "../../testdata/sample", "--split", "test_alpha1", "--to", "de", "--out", out, "--tagger", "none",
		"--backend", "libretranslate=http://"+address, "--scores", "multilingual", "--scorer", "multilingual=openai=http://"+address+"/v1").succeeds(t)
	rows, err := parquet.ReadFile[output.Segment](filepath.Join(out, "de", "segments.parquet"))
	if !slices.ContainsFunc(rows, func(row output.Segment) bool {
		return strings.Contains(row.Translation, " ist ") && row.Multilingual != nil && *row.Multilingual > 0.3 && *row.Multilingual < 1
	}) {
		t.Errorf("got %+v, %v", rows, err)
	}
}
