package easynmt_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"xinfotabs/langs"
	"xinfotabs/translate"
	"xinfotabs/translate/easynmt"
	"xinfotabs/translate/translatetest"
)

func open(t *testing.T, server *translatetest.Server, to string) (translate.Backend, error) {
	return easynmt.Open(t.Context(), easynmt.Options{URL: server.URL, From: langs.MustParse("en-GB"), To: langs.MustParse(to)})
}

func TestConforms(t *testing.T) {
	backend, err := open(t, translatetest.NewServer(t), "de")
	if err != nil || backend.Info().Model != "pseudo" {
		t.Fatalf("got %v, %v", backend, err)
	}
	translatetest.Conform(t, backend)
}

func TestRefusesWhatItCannotHonour(t *testing.T) {
	server := translatetest.NewServer(t)
	server.Pairs = []string{"en-pt", "en-zh"}
	for to, want := range map[string]string{
		"zh-Hans": "<nil>",
		"zh-Hant": "no way to ask for zh-Hant",
		"pt-BR":   "no way to ask for pt-BR",
		"ko":      "no model from en to ko",
	} {
		if _, err := open(t, server, to); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v", to, err)
		}
	}
}

func TestFirstReply(t *testing.T) {
	for _, c := range []struct {
		status     int
		body, want string
	}{
		{503, "busy", "Born_de"},
		{403, `{"detail":"Error: out of memory"}`, "out of memory"},
		{200, `{"translated":["Geboren"]}`, "1 translations for 2 texts"},
		{200, `{"translated":["","Gestorben"]}`, "the reply is empty"},
		{200, `<html>`, "check that it is a working EasyNMT server"},
	} {
		server := translatetest.NewServer(t)
		var answered atomic.Bool
		server.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
			if r.Method != http.MethodPost || answered.Swap(true) {
				return false
			}
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
			return true
		}
		backend, err := open(t, server, "de")
		if err != nil {
			t.Fatal(err)
		}
		results, err := backend.Translate(t.Context(), []translate.Request{{Text: "Born"}, {Text: "Died"}})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(results[0].Text, results[0].Err)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%d %s gave %s", c.status, c.body, got)
		}
	}
}
