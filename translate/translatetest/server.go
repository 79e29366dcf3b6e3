// Package translatetest tests backends: it has a local server that speaks the protocols of
// OpenAI and EasyNMT, and the checks that every Backend must pass.
package translatetest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"sync"
)

// A Server translates by Translate. Its URL serves EasyNMT, and URL + "/v1" serves OpenAI's chat.
// Set its fields before the first request.
type Server struct {
	URL string
	// Translate is Pseudo by default.
	Translate func(text, target string) string
	// Models are the names that it lists. The default is "pseudo" alone.
	Models []string
	// Pairs are the directions that it has as EasyNMT, such as "en-de". By default it has all.
	Pairs []string
	// Key, if set, is required of chat requests.
	Key string
	// Intercept, if set, sees each request first, and reports whether it answered.
	Intercept func(http.ResponseWriter, *http.Request) bool

	mu    sync.Mutex
	texts []string
}

// A Cleaner stops the Server when a test ends. A testing.TB is one.
type Cleaner interface{ Cleanup(func()) }

// NewServer starts a Server on the loopback interface.
func NewServer(t Cleaner) *Server {
	s := &Server{Translate: Pseudo, Models: []string{"pseudo"}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/models", s.keyed(s.listModels))
	mux.HandleFunc("POST /v1/chat/completions", s.keyed(s.chat))
	mux.HandleFunc("GET /model_name", func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusOK, s.Models[0]) })
	mux.HandleFunc("GET /lang_pairs", func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusOK, append([]string{}, s.Pairs...)) })
	mux.HandleFunc("POST /translate", s.easyNMT)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.Intercept == nil || !s.Intercept(w, r) {
			mux.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

var word = regexp.MustCompile(`\pL+`)

// Pseudo adds the target language to each word and keeps all else: "Born | 1931" in de
// is "Born_de | 1931".
func Pseudo(text, target string) string {
	return word.ReplaceAllStringFunc(text, func(w string) string { return w + "_" + target })
}

// Texts gives every text that the Server has translated, in order.
func (s *Server) Texts() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]string(nil), s.texts...)
}

func (s *Server) translate(text, target string) string {
	s.mu.Lock()
	s.texts = append(s.texts, text)
	s.mu.Unlock()
	return s.Translate(text, target)
}

type object = map[string]any

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}
