// Package translatetest tests backends, and programs that use them.
//
// [Conform] holds a Backend to its contract. [NewServer] starts a local stand-in for every kind
// of server, written from their documentation, which translates by [Pseudo] and can be made to fail.
package translatetest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

// A Server translates by Translate. Its URL serves EasyNMT, URL + "/v1" OpenAI's API, and
// URL + "/" + KIND each other kind; see URLFor. Set its fields before the first request.
type Server struct {
	*httptest.Server
	// Translate is Pseudo by default. Its target is the code as the protocol has it.
	Translate func(text, target string) string
	// Models are the names that it lists. The default is "pseudo" alone.
	Models []string
	// Pairs are the directions that it lists and has, such as "en-de". By default it has all.
	Pairs []string
	// Key, if set, is required by each protocol that has keys.
	Key string
	// Intercept, if set, sees each request first, and reports whether it answered.
	Intercept func(http.ResponseWriter, *http.Request) bool
	// Spoil, if set, may change the items of a reply.
	Spoil func([]Item) []Item

	mu    sync.Mutex
	texts []string
}

// An Item is one translation in a reply. Only a chat model's has an ID.
type Item struct{ ID, Text string }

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
	s.routeOpenAI(mux)
	s.routeSelfHosted(mux)
	s.routeHosted(mux)
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.Intercept == nil || !s.Intercept(w, r) {
			mux.ServeHTTP(w, r)
		}
	}))
	return s
}

// URLFor gives the address at which the Server is a server of some kind.
func (s *Server) URLFor(kind string) string {
	switch kind {
	case "easynmt":
		return s.URL
	case "openai":
		return s.URL + "/v1"
	}
	return s.URL + "/" + kind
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

func (s *Server) translate(items []Item, target string) []Item {
	for i, item := range items {
		s.mu.Lock()
		s.texts = append(s.texts, item.Text)
		s.mu.Unlock()
		items[i].Text = s.Translate(item.Text, target)
	}
	if s.Spoil != nil {
		return s.Spoil(items)
	}
	return items
}

// translateEach gives the translations of texts, each as wrap makes it.
func (s *Server) translateEach(texts []string, target string, wrap func(string) any) []any {
	var items []Item
	for _, text := range texts {
		items = append(items, Item{Text: text})
	}
	replies := []any{}
	for _, item := range s.translate(items, target) {
		replies = append(replies, wrap(item.Text))
	}
	return replies
}

func bare(text string) any { return text }

func under(key string) func(string) any { return func(text string) any { return object{key: text} } }

func (s *Server) lacks(source, target string) bool {
	return s.Pairs != nil && !slices.Contains(s.Pairs, source+"-"+target)
}

func (s *Server) refuses(key string) bool { return s.Key != "" && key != s.Key }

func bearer(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

// decode reports whether a request's body is JSON with only the keys that into has.
func decode(r *http.Request, into any) bool {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	return decoder.Decode(into) == nil
}

type object = map[string]any

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}
