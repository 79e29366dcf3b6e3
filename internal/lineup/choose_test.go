package lineup

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"xinfotabs/internal/engine/hub/hubtest"
	"xinfotabs/langs"
	"xinfotabs/quality"
)

func TestARefusedDefaultGivesWayAndIsNotAskedForAgain(t *testing.T) {
	hub := serve(t, t5)
	l := choose(t, Options{}, translating("de", "DE"))
	want := []string{"the hub refused " + bestGerman + ", " + opusGerman + "; using " + t5}
	if forward(l) != "de:"+t5 || !slices.Equal(l.Notes, want) {
		t.Fatalf("got %s, with notes %q", forward(l), l.Notes)
	}
	gotWeights := func(r string) bool { return strings.HasPrefix(r, "GET") && strings.HasSuffix(r, ".safetensors") }
	if model := l.Languages[0].Tables; model.Download < 4000 || model.Pin.Revision != hub.Commit(t5) || slices.ContainsFunc(hub.Requests(), gotWeights) {
		t.Errorf("got %+v after %q", model.Model, hub.Requests())
	}
	if err := l.fetch(t.Context()); err != nil {
		t.Fatal(err)
	}

	asked := len(hub.Requests())
	l = choose(t, Options{}, translating("de"))
	if err := l.fetch(t.Context()); err != nil || len(hub.Requests()) > asked || l.Languages[0].Tables.Download != 0 || !slices.Equal(l.Notes, want) {
		t.Errorf("a second start asked %q, with notes %q and error %v", hub.Requests()[asked:], l.Notes, err)
	}
	if choose(t, Options{Repin: true}, translating("de")); len(hub.Requests()) == asked {
		t.Error("Repin did not ask again")
	}

	t.Setenv("HF_HUB_OFFLINE", "1")
	if l = choose(t, Options{}, translating("fr")); forward(l) != "fr:"+t5 || !strings.Contains(l.Notes[0], "HF_HUB_OFFLINE") {
		t.Errorf("offline gave %s, with notes %q", forward(l), l.Notes)
	}
}

func TestABrokenHubIsNoReasonToTakeAWorseModel(t *testing.T) {
	working := hubtest.New(map[string]string{t5: modelFolder(t)})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, t5) {
			working.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	defer server.Close()
	hubtest.Use(t, server.URL)
	if _, err := Choose(t.Context(), Options{}, translating("de"), nil); !strings.Contains(fmt.Sprint(err), "503") {
		t.Errorf("got %v", err)
	}
}

func TestPinsHoldUntilRepinOrANamedModel(t *testing.T) {
	serve(t, bestGerman, opusGerman, t5, m2m, mbart)
	first := choose(t, Options{Models: []string{"de=" + t5}, Backends: []string{"fr=easynmt=http://127.0.0.1:1/"}, Preset: "paper", Beam: 2}, translating("de", "fr", "hi"))
	encoded, err := json.Marshal(first.Pins())
	needs := translating("de", "fr", "hi")
	if err != nil || json.Unmarshal(encoded, &needs.Pins) != nil {
		t.Fatalf("%s: %v", encoded, err)
	}

	again := choose(t, Options{}, needs)
	want := "de:" + t5 + ", fr:easynmt=http://127.0.0.1:1, hi:" + mbart + "+" + m2m
	if forward(again) != want || fmt.Sprint(again.Pins().Languages) != fmt.Sprint(first.Pins().Languages) || again.Languages[0].Tables.Search.Beam != 2 {
		t.Errorf("a rerun gave %s, and pins %+v", forward(again), again.Pins())
	}
	if got := forward(choose(t, Options{Models: []string{m2m}}, needs)); got != "de:"+m2m+", fr:"+m2m+", hi:"+m2m {
		t.Errorf("a named model gave %s", got)
	}
	needs.To = needs.To[:1]
	pins := choose(t, Options{Repin: true}, needs).Pins().Languages
	if de := pins["de"].Tables; de.Model != bestGerman || de.Beam != 4 || pins["hi"] != needs.Pins.Languages["hi"] {
		t.Errorf("Repin of de alone gave %+v", pins)
	}

	serve(t, bestGerman)
	if _, err := Choose(t.Context(), Options{}, needs, nil); !strings.Contains(fmt.Sprint(err), "--repin") {
		t.Errorf("a pinned model that is gone gave %v", err)
	}
}

func TestScoresAndTagger(t *testing.T) {
	serve(t, t5, flan, m2m, englishEmbedder, multilingualEmbedder, englishTagger)
	columns := func(l *Lineup) (got []string) {
		for _, scorer := range l.Scorers {
			got = append(got, scorer.Column+"="+scorer.Pin.Model)
		}
		return got
	}
	needs := translating("fr", "pt-BR")
	needs.Scores, needs.Entities = quality.Names(), true
	options := Options{Models: []string{t5}}
	if _, err := Choose(t.Context(), options, needs, nil); !strings.Contains(fmt.Sprint(err), "--scorer bertscore=NAME") {
		t.Errorf("a refused scorer gave %v", err)
	}

	needs.Optional = true
	options.BackModels = []string{"pt-BR=none"}
	l := choose(t, options, needs)
	if got := columns(l); !slices.Equal(got, []string{"paraphrase=" + englishEmbedder, "multilingual=" + multilingualEmbedder}) {
		t.Errorf("got %q", got)
	}
	if fr, pt := l.Languages[0], l.Languages[1]; fr.Back.Pin.Model != flan || fr.Back.Search.Beam != 1 || pt.Back != nil || pt.NoBack == "" || l.Tagger.Pin.Model != englishTagger {
		t.Errorf("got %+v and %+v", fr, pt)
	}

	needs.From = langs.MustParse("de")
	l = choose(t, options, needs)
	if got := columns(l); got[0] != "paraphrase="+multilingualEmbedder || l.Tagger != nil {
		t.Errorf("from German got %q and %+v", got, l.Tagger)
	}

	needs.From, options.Tagger = langs.English, none
	needs.Pins = choose(t, options, needs).Pins()
	if l = choose(t, Options{}, needs); l.Tagger != nil {
		t.Error("a rerun turned the tagger back on")
	}
}
