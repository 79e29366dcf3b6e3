//go:build unix

package main

import (
	"errors"
	"io/fs"

	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"xinfotabs/internal/doctest"
	"xinfotabs/internal/engine/hub"
	"xinfotabs/internal/engine/hub/hubtest"
)

var docsProject = doctest.Project{Dir: "../..", NewRoot: newRoot}

// docsLibrary has commands for another module, in which examples/module_test.go runs them.
const docsLibrary = "docs/library.md"

// docsPython is set under the tag external.
var docsPython string

// docsNotRun counts each page's blocks that are marked as not run, so that a new one is a decision.
var docsNotRun = map[string]int{
	"docs/install.md":            1,
	"docs/reference/labels.md":   2,
	"docs/reference/models.md":   1,
	"docs/reference/premises.md": 1,
	"docs/reference/scores.md":   1,
	"docs/tasks/audit.md":        1,
	"docs/tasks/build.md":        1,
	"docs/tasks/cluster.md":      1,
	"docs/tasks/servers.md":      3,
}

// docsStandIns gives the tiny checkpoint that is served for each model which the pages use.
var docsStandIns = map[string]string{
	"FacebookAI/xlm-roberta-base":                                 "classifiers/xlm-roberta",
	"dslim/bert-base-NER":                                         "checkpoints/bert",
	"facebook/bart-large-mnli":                                    "classifiers/bart",
	"facebook/nllb-200-distilled-600M":                            "checkpoints/nllb",
	"google-bert/bert-base-multilingual-cased":                    "checkpoints/bert",
	"google-t5/t5-base":                                           "checkpoints/t5",
	"google/flan-t5-base":                                         "checkpoints/t5-gated",
	"sentence-transformers/all-MiniLM-L6-v2":                      "checkpoints/mpnet",
	"sentence-transformers/all-mpnet-base-v2":                     "checkpoints/mpnet",
	"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "checkpoints/xlm-roberta",
	"sentence-transformers/paraphrase-multilingual-mpnet-base-v2": "checkpoints/xlm-roberta",
}

// docsPages reads the README and all of docs.
func docsPages(t *testing.T) (pages []*doctest.Page) {
	t.Helper()
	read := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".md" {
			return err
		}
		page, err := doctest.Read(path)
		pages = append(pages, page)
		return err
	}
	if err := errors.Join(read("../../README.md", nil, nil), filepath.WalkDir("../../docs", read)); err != nil {
		t.Fatal(err)
	}
	return pages
}

func docsName(page *doctest.Page) string { return strings.TrimPrefix(page.Path, "../../") }

func TestDocsNameWhatExists(t *testing.T) {
	for _, page := range docsPages(t) {
		if err := page.CheckLinks(); err != nil {
			t.Error(err)
		}
		if err := docsProject.Check(page); err != nil && docsName(page) != docsLibrary {
			t.Error(err)
		}
		if got, want := page.NotRun(), docsNotRun[docsName(page)]; got != want {
			t.Errorf("%s has %d blocks that are not run, and docsNotRun says %d", docsName(page), got, want)
		}
	}
}

func TestDocsThatTheCodeCitesExist(t *testing.T) {
	repository, citation := os.DirFS(docsProject.Dir), regexp.MustCompile(`\bdocs/[a-z/-]+\.md`)
	err := fs.WalkDir(repository, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (path == "bin" || path == "dist" || path != "." && path[0] == '.') {
			return fs.SkipDir
		}
		if err != nil || !slices.Contains([]string{".go", ".py", ".sh", ".txt"}, filepath.Ext(path)) {
			return err
		}
		code, err := fs.ReadFile(repository, path)
		for _, page := range citation.FindAll(code, -1) {
			if _, err := fs.Stat(repository, string(page)); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// The pages run one at a time, as their servers take the default ports.
func TestDocsRun(t *testing.T) {
	env := docsEnvironment(t)
	for _, page := range docsPages(t) {
		if docsName(page) == docsLibrary {
			continue
		}
		t.Run(docsName(page), func(t *testing.T) {
			if err := docsReader(t, env).Follow(t.Context(), page); err != nil {
				t.Error(err)
			}
		})
	}
}

// docsEnvironment has empty caches, and a hub whose only real model is t5-small.
func docsEnvironment(t *testing.T) []string {
	t.Helper()
	translator, err := hub.NewClient(hub.Options{}).Fetch(t.Context(), "google-t5/t5-small", "")
	testdata, pathErr := filepath.Abs("../../testdata")
	if err := errors.Join(err, pathErr); err != nil {
		t.Fatal(err)
	}
	folders := map[string]string{translator.Name: translator.Dir}
	for name, folder := range docsStandIns {
		folders[name] = filepath.Join(testdata, folder)
	}
	routes := http.NewServeMux()
	routes.Handle("/", hubtest.New(folders))
	routes.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) { // Transformers looks for chat templates here.
		w.Header().Set("X-Error-Code", "EntryNotFound")
		http.NotFound(w, r)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	home := t.TempDir()
	env := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "WNSEARCHDIR=" + filepath.Join(testdata, "wordnet")}
	for name, value := range hubtest.Environment(server.URL, home) {
		env = append(env, name+"="+value)
	}
	return env
}

// docsReader starts in a fresh folder with the parts of the repository that the pages use.
func docsReader(t *testing.T, env []string) doctest.Reader {
	t.Helper()
	dir := t.TempDir()
	for _, part := range []string{"testdata/sample", "scripts"} {
		if err := os.CopyFS(filepath.Join(dir, part), os.DirFS("../../"+part)); err != nil {
			t.Fatal(err)
		}
	}
	return doctest.Reader{Dir: dir, Env: env, Python: docsPython, Log: t.Logf}
}
