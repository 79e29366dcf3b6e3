package build

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"

	"xinfotabs/internal/build/output"
	"xinfotabs/langs"
	"xinfotabs/quality"
	"xinfotabs/translate"
	"xinfotabs/translate/server"
	"xinfotabs/translate/translatetest"
)

// revoking starts a server that refuses the key after so many calls, until mended is set.
func revoking(t *testing.T, calls int32, mended *atomic.Bool) *translatetest.Server {
	server := translatetest.NewServer(t)
	var seen atomic.Int32
	server.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
		refuses := !mended.Load() && r.Method == http.MethodPost && seen.Add(1) > calls
		if refuses {
			w.WriteHeader(http.StatusUnauthorized)
		}
		return refuses
	}
	return server
}

// mostUnconfirmed allows for replies that looked out of place, and were to be asked again when a run stopped.
const mostUnconfirmed = 4

// sentAgain gives those of a server's first texts that it has had since.
func sentAgain(server *translatetest.Server, first []string) []string {
	return slices.DeleteFunc(server.Texts()[len(first):], func(text string) bool { return !slices.Contains(first, text) })
}

func TestALanguageFailsAloneAndIsNotPaidForTwice(t *testing.T) {
	var mended atomic.Bool
	options, _ := onServer(t)
	failing := revoking(t, 3, &mended)
	options.To, options.Models.Backends = []langs.Language{de, pt}, append(options.Models.Backends, "de=easynmt="+failing.URL)

	summary, err := Run(t.Context(), options, nil)
	if !errors.Is(err, ErrPartial) || !errors.Is(err, translate.ErrKey) || len(summary.Languages) != 1 {
		t.Fatalf("got %+v, %v", summary, err)
	}
	manifest, err := output.ReadManifest(options.Out)
	if _, pinned := manifest.Models.Languages["de"]; err != nil || pinned || !slices.Equal(manifest.Tags(), []string{"en", "pt"}) {
		t.Errorf("the manifest is %+v, %v", manifest, err)
	}

	mended.Store(true)
	paid := failing.Texts()
	mustRun(t, options)
	if again := sentAgain(failing, paid); len(paid) == 0 || len(again) > mostUnconfirmed {
		t.Errorf("of %d texts, these were sent again: %q", len(paid), again)
	}
	resumed := published(t, options.Out)
	options.Out = t.TempDir()
	if mustRun(t, options); !maps.Equal(resumed, published(t, options.Out)) {
		t.Error("the files differ from those of one whole run")
	}
}

func TestEveryLanguageFailingIsNoPartialFailure(t *testing.T) {
	options, _ := onServer(t)
	options.To, options.Models.Backends = []langs.Language{de, pt}, []string{"easynmt=" + revoking(t, 2, new(atomic.Bool)).URL}
	if _, err := Run(t.Context(), options, nil); !errors.Is(err, translate.ErrKey) || errors.Is(err, ErrPartial) || len(published(t, options.Out)) > 0 {
		t.Errorf("got %v", err)
	}
}

func TestSmallBudgetsAddUpToOneWholeRun(t *testing.T) {
	options, _ := onServer(t)
	cost := mustRun(t, options).Used.Characters
	whole := readSegments(t, options.Out, "pt")

	options, server := onServer(t)
	options.Models.Budget = int(cost / 3)
	runs := 0
	for err := translate.ErrBudget; err != nil; runs++ {
		paid := server.Texts()
		if _, err = Run(t.Context(), options, nil); err != nil && !errors.Is(err, translate.ErrBudget) || runs > 10 {
			t.Fatal(runs, err)
		}
		if again := sentAgain(server, paid); len(again) > mostUnconfirmed {
			t.Errorf("sent again: %q", again)
		}
	}
	if runs < 3 || !reflect.DeepEqual(whole, readSegments(t, options.Out, "pt")) {
		t.Errorf("it took %d runs, or their rows differ from one whole run's", runs)
	}
}

func TestAStoppedScorerIsNotPaidForTwice(t *testing.T) {
	var hypotheses []string
	for n := range 300 {
		hypotheses = append(hypotheses, fmt.Sprintf("She wrote %d poems.", n+2))
	}
	for _, kind := range server.EmbedderKinds() {
		options, _ := onServer(t)
		options.Dataset, options.Scores = writeDataset(t, table{"Person", `{"title": ["Ada"]}`, hypotheses}), []string{quality.Multilingual}
		var mended atomic.Bool
		scorer := revoking(t, 5, &mended)
		options.Models.Scorers = []string{"multilingual=" + kind + "=" + scorer.URLFor(kind)}
		var paid atomic.Int32
		refuses := scorer.Intercept
		scorer.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
			body, _ := io.ReadAll(r.Body)
			if r.Body = io.NopCloser(bytes.NewReader(body)); refuses(w, r) {
				return true
			}
			paid.Add(int32(bytes.Count(body, []byte("poems"))))
			return false
		}
		if _, err := Run(t.Context(), options, nil); !errors.Is(err, translate.ErrKey) || paid.Load() == 0 {
			t.Fatalf("%s gave %v after %d texts", kind, err, paid.Load())
		}
		mended.Store(true)
		if mustRun(t, options); int(paid.Load()) != 2*len(hypotheses) {
			t.Errorf("%s was paid for %d texts, want %d", kind, paid.Load(), 2*len(hypotheses))
		}
	}
}

func TestAPublishingThatWasCutShortIsFinished(t *testing.T) {
	options, _ := onServer(t)
	mustRun(t, options)
	staging := filepath.Join(options.Out, ".xinfotabs", "staging")
	err := errors.Join(os.MkdirAll(staging, 0o777), os.Rename(filepath.Join(options.Out, "pt"), filepath.Join(staging, "pt")),
		os.Rename(filepath.Join(options.Out, output.ManifestFile), filepath.Join(staging, output.ManifestFile)))
	if err != nil {
		t.Fatal(err)
	}
	options.To = []langs.Language{de}
	mustRun(t, options)
	if len(readLanguage(t, options.Out, "pt").Tables) == 0 {
		t.Error("the language that was being published is lost")
	}
}
