// Package hubtest is a stand-in for the hub. It serves folders under chosen names, with the
// real hub's headers, and refuses every other name.
package hubtest

import (
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Hub is an http.Handler. Its folders must not change while it serves them.
type Hub struct {
	// URL is the value for HF_ENDPOINT, after Start.
	URL string

	folders  map[string]string
	etags    sync.Map // by path
	mu       sync.Mutex
	requests []string
}

// New serves each folder under its key, such as "Helsinki-NLP/opus-mt-en-de".
func New(folders map[string]string) *Hub { return &Hub{folders: folders} }

// Start serves the folders until the test ends.
func Start(t testing.TB, folders map[string]string) *Hub {
	t.Helper()
	h := New(folders)
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	h.URL = server.URL
	return h
}

// Use points the test's environment at a hub, with empty caches and no token.
func Use(t testing.TB, url string) {
	t.Helper()
	for name, value := range Environment(url, t.TempDir()) {
		t.Setenv(name, value)
	}
}

// Environment gives the variables that point a process at a hub, with its caches under dir.
func Environment(url, dir string) map[string]string {
	return map[string]string{
		"HF_ENDPOINT": url, "HF_HOME": filepath.Join(dir, "huggingface"), "XINFOTABS_CACHE": filepath.Join(dir, "xinfotabs"),
		"HF_HUB_CACHE": filepath.Join(dir, "huggingface", "hub"), "HF_TOKEN_PATH": filepath.Join(dir, "huggingface", "token"),
		"HF_TOKEN": "", "HF_HUB_OFFLINE": "0",
	}
}

// Commit gives the commit at which a model is served. It differs from folder to folder.
func (h *Hub) Commit(name string) string {
	return fmt.Sprintf("%x", sha1.Sum([]byte(name+"\n"+h.folders[name])))
}

// Requests lists what was asked so far, as "GET /OWNER/MODEL/resolve/main/config.json".
func (h *Hub) Requests() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.requests)
}

func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	h.requests = append(h.requests, r.Method+" "+r.URL.Path)
	h.mu.Unlock()
	name, rest, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/resolve/")
	revision, file, _ := strings.Cut(rest, "/")
	switch {
	case h.folders[name] == "":
		refuse(w, http.StatusForbidden, "GatedRepo")
	case revision != "main" && revision != h.Commit(name):
		refuse(w, http.StatusNotFound, "RevisionNotFound")
	default:
		w.Header().Set("X-Repo-Commit", h.Commit(name))
		h.serveFile(w, r, h.folders[name], file)
	}
}

func (h *Hub) serveFile(w http.ResponseWriter, r *http.Request, dir, name string) {
	file, err := http.Dir(dir).Open(name)
	if err != nil {
		refuse(w, http.StatusNotFound, "EntryNotFound")
		return
	}
	defer func() { _ = file.Close() }()
	path := filepath.Join(dir, name)
	etag, known := h.etags.Load(path)
	if !known {
		if etag, err = hash(path, file); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		h.etags.Store(path, etag)
	}
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, etag))
	http.ServeContent(w, r, name, time.Time{}, file)
}

// hash gives Git's id for JSON and the SHA-256, as of a large file, for the rest.
func hash(path string, content io.Reader) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	sum := sha256.New()
	if filepath.Ext(path) == ".json" {
		sum = sha1.New()
		_, _ = fmt.Fprintf(sum, "blob %d\x00", info.Size())
	}
	_, err = io.Copy(sum, content)
	return sum.Sum(nil), err
}

func refuse(w http.ResponseWriter, status int, code string) {
	w.Header().Set("X-Error-Code", code)
	http.Error(w, code, status)
}
