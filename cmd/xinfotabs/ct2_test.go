//go:build (external || soak) && unix

package main

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/tidwall/gjson"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/testenv"
)

func startCTranslate2(t *testing.T, token string, args ...string) (url string) {
	address := freeAddress(t)
	python := []string{testenv.Python(), "-u", "../../scripts/ct2_server.py", "--listen", address}
	startDaemon(t, []string{"XINFOTABS_TOKEN=" + token}, append(python, args...)...).says(t, "Running on")
	return "http://" + address
}

func askCTranslate2(t *testing.T, url, body string, header http.Header) (status int, translation string) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url+"/translate", strings.NewReader(body))
	request.Header, request.Host = header, header.Get("Host")
	request.Header.Set("Content-Type", "application/json")
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	var answer struct{ TranslatedText string }
	_ = json.NewDecoder(reply.Body).Decode(&answer) // Most refusals have none.
	return reply.StatusCode, answer.TranslatedText
}

func TestCTranslate2IsABackend(t *testing.T) {
	url := startCTranslate2(t, "secret", "google-t5/t5-small", "--to", "de,fr", "--beam", "1")
	ask := func(q string) string { return `{"source":"en","target":"de","api_key":"secret","q":` + q + `}` }
	if _, got := askCTranslate2(t, url, ask(`"The house is wonderful."`), http.Header{}); got != "Das Haus ist wunderbar." {
		t.Errorf("got %q", got)
	}
	for body, want := range map[string]int{
		`{"source":"en","target":"de","q":"a"}`: 403, `[]`: 400, `{`: 400, ask(`[1]`): 400, ask(`"\ud800"`): 400,
		strings.Replace(ask(`"a"`), `"de"`, `"ro"`, 1): 400,
		ask(`"` + strings.Repeat("word ", 600) + `"`):  413,
		ask(`"` + strings.Repeat("a", 2<<20) + `"`):    413,
	} {
		if status, _ := askCTranslate2(t, url, body, http.Header{}); status != want {
			t.Errorf("%.80s: got %d, want %d", body, status, want)
		}
	}

	out := filepath.Join(t.TempDir(), "out")
	startDaemon(t, []string{"LIBRETRANSLATE_URL=" + url, "LIBRETRANSLATE_API_KEY=secret"}, "xinfotabs", "build", "../../testdata/sample", "--split", "dev",
		"--to", "fr", "--out", out, "--backend", "libretranslate="+url, "--scores", "none", "--tagger", "none").succeeds(t)
	rows, err := parquet.ReadFile[output.Segment](filepath.Join(out, "fr", "segments.parquet"))
	if err != nil {
		t.Fatal(err)
	}
	hypotheses, translated := 0, 0
	for _, row := range rows {
		if row.Kind == "hypothesis" {
			if hypotheses++; row.Translation != row.Source {
				translated++
			}
		}
	}
	if translated*10 <= hypotheses*9 {
		t.Errorf("%d of %d hypotheses were translated", translated, hypotheses)
	}
}

// Each family names its languages in another way, and Transformers' output shows whether that was right.
func checkCTranslate2Family(t *testing.T, folder string) {
	file, err := os.ReadFile(folder + "/expected.json")
	if err != nil {
		t.Fatal(err)
	}
	expected := gjson.ParseBytes(file)
	from, to := expected.Get("from"), expected.Get("to")
	url := startCTranslate2(t, "", folder, "--from", from.Str, "--to", to.Str, "--beam", "1", "--compute-type", "float32")
	body := `{"source":` + from.Raw + `,"target":` + to.Raw + `,"q":` + expected.Get("cases.0.source").Raw + `}`
	// The reference stops after a few tokens.
	if _, got := askCTranslate2(t, url, body, http.Header{}); !strings.HasPrefix(got, expected.Get("cases.0.greedy").Str) {
		t.Errorf("got %.100q, want %q", got, expected.Get("cases.0.greedy").Str)
	}
	for _, header := range []http.Header{{"Origin": {"http://pages.example"}}, {"Host": {"pages.example"}}} {
		if status, _ := askCTranslate2(t, url, body, header); status != http.StatusForbidden {
			t.Errorf("%v: got %d", header, status)
		}
	}
}

func TestCTranslate2RunsM2M100(t *testing.T) {
	checkCTranslate2Family(t, "../../testdata/checkpoints/m2m100")
}
