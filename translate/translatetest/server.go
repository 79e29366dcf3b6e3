// Package translatetest tests backends: it has a local server that speaks the protocols of
// OpenAI and EasyNMT, and the checks that every Backend must pass.
package translatetest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"
)

// A Server translates by Translate. Its URL serves EasyNMT, and URL + "/v1" serves OpenAI's chat.
// Set its fields before the first request.
type Server struct {
	*httptest.Server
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

// NewServer starts a Server for the length of a test.
func NewServer(t testing.TB) *Server {
	s := Start()
	t.Cleanup(s.Close)
	return s
}

// Start starts a Server on the loopback interface. Close stops it.
func Start() *Server {
	s := &Server{Translate: Pseudo, Models: []string{"pseudo"}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/models", s.keyed(s.listModels))
	mux.HandleFunc("POST /v1/chat/completions", s.keyed(s.chat))
	mux.HandleFunc("GET /model_name", func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusOK, s.Models[0]) })
	mux.HandleFunc("GET /lang_pairs", func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusOK, append([]string{}, s.Pairs...)) })
	mux.HandleFunc("POST /translate", s.easyNMT)
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.Intercept == nil || !s.Intercept(w, r) {
			mux.ServeHTTP(w, r)
		}
	}))
	return s
}

var word = regexp.MustCompile(`"[^"]*"|[\pL\pN]+`)

// Pseudo adds the target language to each word, and keeps all else, quoted text and codes too:
// "Born | 1931" in de is "Born_de | 1931".
func Pseudo(text, target string) string {
	return word.ReplaceAllStringFunc(text, func(w string) string {
		if strings.ContainsAny(w, `"0123456789`) {
			return w
		}
		return w + "_" + target
	})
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
