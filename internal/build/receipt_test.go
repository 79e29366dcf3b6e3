package build

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/folder"
	"xinfotabs/langs"
	"xinfotabs/quality"
	"xinfotabs/translate/translatetest"
)

// rewritten runs a build, and names the languages whose segments it wrote.
func rewritten(t *testing.T, options Options) (string, *Summary) {
	t.Helper()
	tags, before := []string{"de", "en", "fr", "pt"}, map[string]os.FileInfo{}
	for _, tag := range tags {
		before[tag], _ = os.Stat(filepath.Join(options.Out, tag, "segments.parquet"))
	}
	summary := mustRun(t, options)
	return strings.Join(slices.DeleteFunc(tags, func(tag string) bool {
		now, err := os.Stat(filepath.Join(options.Out, tag, "segments.parquet"))
		return err != nil || before[tag] != nil && now.ModTime().Equal(before[tag].ModTime()) && os.SameFile(now, before[tag])
	}), ","), summary
}

// asAnotherProgram makes every receipt lapse, until it is undone.
func asAnotherProgram(name string) (undo func()) {
	own := programDigest
	programDigest = func() (digest, error) { return valuesDigest(name), nil }
	return func() { programDigest = own }
}

func edit(t *testing.T, path, old, text string) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(content), old) {
		t.Fatalf("%s lacks %q: %v", path, old, err)
	}
	must(t, os.WriteFile(path, []byte(strings.Replace(string(content), old, text, 1)), 0o666))
}

func correct(t *testing.T, dir string, entry corrections.Entry) {
	t.Helper()
	log, err := corrections.ReadLog(dir, "en")
	must(t, err)
	must(t, log.Append(t.Context(), "ana", []*corrections.Entry{&entry}))
}

func TestARerunWritesOnlyWhatIsOutOfDate(t *testing.T) {
	options, server := onServer(t)
	options.Dataset = writeDataset(t, table{"Person", `{"title": ["Ada"], "Born": ["in winter"], "Pastime": ["chess"]}`, []string{"Ada played chess.", "Ada was born in May."}})
	options.To, options.Splits = []langs.Language{de, pt}, []string{"dev"}
	out := func(name string) string { return filepath.Join(options.Out, name) }
	in := func(name string) string { return filepath.Join(options.Dataset, name) }
	for _, step := range []struct {
		name, writes string
		change       func()
	}{
		{"a first build", "de,en,pt", func() {}},
		{"another language", "fr", func() { options.To = append(options.To, fr) }},
		{"a missing file", "de", func() { must(t, os.Remove(out("de/dev.parquet"))) }},
		{"a damaged file", "pt", func() { edit(t, out("pt/segments.parquet"), "PAR1", "PAR2") }},
		{"a damaged source", "en", func() { edit(t, out("en/dev.parquet"), "PAR1", "PAR2") }},
		{"a damaged summary", "fr", func() { edit(t, out("fr/summary.json"), `"examples":2`, `"examples":3`) }},
		{"a missing card", "", func() { must(t, os.Remove(out("README.md"))) }},
		{"a missing manifest", "de,fr,pt", func() { must(t, os.Remove(out("manifest.json"))) }},
		{"a deleted store", "de,en,fr,pt", func() { must(t, os.Remove(folder.StorePath(options.Out))) }},
		{"an edited value", "de,en,fr,pt", func() { edit(t, in("tables/json/T1.json"), "chess", "tennis") }},
		{"an edited label", "de,en,fr,pt", func() { edit(t, in("maindata/infotabs_dev.tsv"), "\tC", "\tN") }},
		{"a split that only helps to read", "de,en,fr,pt", func() {
			must(t, os.WriteFile(in("maindata/infotabs_train.tsv"), []byte("table_id\thypothesis\tlabel\nT1\tShe sang.\tN\n"), 0o666))
		}},
		{"that split in one language", "de,en", func() { options.To, options.Splits = []langs.Language{de}, nil }},
		{"the other languages as they were", "", func() { options.To, options.Splits = []langs.Language{de, fr, pt}, []string{"dev"} }},
		{"a glossary", "de", func() { options.Terms.Glossary = userGlossary(t, "source,de\nBorn,Geburt\n") }},
		{"that glossary left out", "", func() { options.Terms.Glossary = nil }},
		{"the kept glossary edited", "de", func() { edit(t, out("de/glossary.txt"), "Geburt", "Zur Welt") }},
		{"names", "de,fr,pt", func() { options.Terms.Names = brief.KeepNames }},
		{"a tagger", "de,fr,pt", func() { options.Models.Tagger = "../../testdata/checkpoints/bert" }},
		{"another server", "fr", func() {
			options.Models.Backends = append(options.Models.Backends, "fr=openai="+server.URLFor("openai"))
		}},
		{"a limit of tokens", "fr", func() { options.Models.MaxTokens = 200 }},
		{"a score", "de,fr,pt", func() {
			options.Scores, options.Models.Scorers = []string{quality.Multilingual}, []string{"multilingual=tei=" + server.URLFor("tei")}
		}},
		{"another scorer", "de,fr,pt", func() { options.Models.Scorers = []string{"multilingual=openai=" + server.URLFor("openai")} }},
		{"a correction", "de,en,fr,pt", func() {
			correct(t, options.Out, corrections.Entry{Action: corrections.Edit, Lang: "de", Segment: "T1:r1c1", Source: "tennis", Text: "Tennis"})
		}},
		{"one language of a corrected folder", "", func() { options.To, options.Models.Backends = []langs.Language{pt}, nil }},
		{"a corrected source", "de,en,fr,pt", func() {
			correct(t, options.Out, corrections.Entry{Action: corrections.Edit, Lang: "en", Segment: "T1:r0c1", Source: "in winter", Text: "in spring"})
		}},
		{"the languages that awaited it", "de,fr", func() { options.To = []langs.Language{de, fr, pt} }},
	} {
		step.change()
		if writes, _ := rewritten(t, options); writes != step.writes {
			t.Errorf("after %s, the build wrote %q, want %q", step.name, writes, step.writes)
		}
		writes, spared := rewritten(t, options)
		files, undo := published(t, options.Out), asAnotherProgram(step.name)
		rewrites, whole := rewritten(t, options)
		if undo(); writes != "" || !strings.Contains(rewrites, "en") || !strings.Contains(rewrites, options.To[0].String()) {
			t.Errorf("after %s, a rerun wrote %q, and another program %q", step.name, writes, rewrites)
		}
		if !maps.Equal(files, published(t, options.Out)) || !reflect.DeepEqual(spared.Languages, whole.Languages) || !slices.Equal(spared.Notes, whole.Notes) {
			t.Errorf("after %s, the files differ from a whole run's, or the summary:\n%+v\n%+v", step.name, spared, whole)
		}
	}
}

func TestASourceThatIsCorrectedDuringABuildIsTranslatedByTheNext(t *testing.T) {
	options, server := onServer(t)
	var once sync.Once
	server.Translate = func(text, target string) string {
		once.Do(func() {
			correct(t, options.Out, corrections.Entry{Action: corrections.Edit, Lang: "en", Segment: "T1:r2c1", Source: "Chemist", Text: "Baker"})
		})
		return translatetest.Pseudo(text, target)
	}
	mustRun(t, options)
	if mustRun(t, options); bySource(t, options.Out, "pt")["Baker"].Translation != "Baker_pt" {
		t.Errorf("got %+v", bySource(t, options.Out, "pt")["Baker"])
	}
}

func TestALanguageThatIsUpToDateCountsAsBuilt(t *testing.T) {
	options, _ := onServer(t)
	mustRun(t, options)
	refusing := translatetest.NewServer(t)
	refusing.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if r.Method == http.MethodPost {
			w.WriteHeader(http.StatusUnauthorized)
		}
		return r.Method == http.MethodPost
	}
	options.To, options.Models.Backends = []langs.Language{de, pt}, append(options.Models.Backends, "de=easynmt="+refusing.URL)
	if summary, err := Run(t.Context(), options, nil); !errors.Is(err, ErrPartial) || len(summary.Languages) != 1 {
		t.Errorf("got %+v, %v", summary, err)
	}
}

func TestAWayBackThatGaveNoReplyIsTriedAgain(t *testing.T) {
	options, server := onServer(t)
	options.Scores, options.Models.Scorers = []string{quality.Paraphrase}, []string{"paraphrase=tei=" + server.URLFor("tei")}
	back := translatetest.NewServer(t)
	options.Models.BackModels = []string{"easynmt=" + back.URL}
	var mended atomic.Bool
	back.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		refuses := !mended.Load() && bytes.Contains(body, []byte("Chemist"))
		if refuses {
			w.WriteHeader(http.StatusRequestEntityTooLarge)
		}
		return refuses
	}
	for _, answers := range []bool{false, true} {
		mended.Store(answers)
		if mustRun(t, options); (bySource(t, options.Out, "pt")["Chemist"].Paraphrase != nil) != answers {
			t.Errorf("mended is %t, but got %+v", answers, bySource(t, options.Out, "pt")["Chemist"])
		}
	}
}
