package hub

import (
	"bytes"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/engine/hub/hubtest"
)

const (
	model   = "owner/model"
	weights = "model.safetensors"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tiny gives a copy of a tiny checkpoint that the test may change.
func tiny(t *testing.T, family string) string {
	t.Helper()
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join("..", "..", "..", "testdata", "checkpoints", family))))
	check(t, os.Remove(filepath.Join(dir, "expected.json")))
	return dir
}

func put(t *testing.T, content string, path ...string) {
	t.Helper()
	check(t, atomicfile.WriteBytes(filepath.Join(path...), []byte(content)))
}

// serve starts a hub with dir as the model. If intercept is set, it gets each request first.
func serve(t *testing.T, dir string, intercept func(w http.ResponseWriter, r *http.Request, hub http.Handler)) *hubtest.Hub {
	t.Helper()
	h := hubtest.New(map[string]string{model: dir})
	handler := http.Handler(h)
	if intercept != nil {
		handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { intercept(w, r, h) })
	}
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	hubtest.Use(t, server.URL)
	return h
}

// relay passes on the hub's answer as edit changes it.
func relay(w http.ResponseWriter, r *http.Request, hub http.Handler, edit func(*httptest.ResponseRecorder)) {
	answer := httptest.NewRecorder()
	hub.ServeHTTP(answer, r)
	edit(answer)
	maps.Copy(w.Header(), answer.Header())
	w.WriteHeader(answer.Code)
	_, _ = w.Write(answer.Body.Bytes())
}

func getsWeights(r *http.Request) bool {
	return r.Method == http.MethodGet && strings.HasSuffix(r.URL.Path, weights)
}

func downloads(h *hubtest.Hub) (files []string) {
	for _, request := range h.Requests() {
		if strings.HasPrefix(request, "GET") {
			files = append(files, filepath.Base(request))
		}
	}
	return files
}

func fetch(t *testing.T, name string) (Model, error) {
	return NewClient(Options{}).Fetch(t.Context(), name, "")
}

// fetchAll fetches the model and expects it to be the same as dir.
func fetchAll(t *testing.T, dir string) Model {
	t.Helper()
	m, err := fetch(t, model)
	check(t, err)
	check(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		got, err := os.ReadFile(filepath.Join(m.Dir, must(filepath.Rel(dir, path))))
		if err == nil && !bytes.Equal(got, must(os.ReadFile(path))) {
			t.Errorf("%s differs", entry.Name())
		}
		return err
	}))
	return m
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want %q in it", err, part)
		}
	}
}
