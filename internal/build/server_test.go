package build

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/parquet-go/parquet-go"

	"xinfotabs/internal/dataset"
	"xinfotabs/translate/translatetest"
)

func TestSegmentsSurviveUnrulyServers(t *testing.T) {
	quoted := regexp.MustCompile(`"([^"]*)"`)
	options, _ := onServer(t)
	mustRun(t, options)
	faithful := readSegments(t, options.Out, "pt")
	words := strings.NewReplacer("_pt", "")
	for name, spoil := range map[string]func(string) string{
		"German quotes": func(text string) string { return quoted.ReplaceAllString(text, "„${1}“") },
		"French quotes": func(text string) string { return quoted.ReplaceAllString(text, "«\u00a0${1}\u00a0»") },
		"wide pipes":    func(text string) string { return strings.ReplaceAll(text, "|", "｜") },
		"no marks":      strings.NewReplacer(`"`, "", "|", "").Replace,
		"stops at pipe": func(text string) string { return strings.Split(text, "|")[0] },
		"repeats frame": func(text string) string { return text[:strings.Index(text, "|")+1] + text },
		"empty if framed": func(text string) string {
			return regexp.MustCompile(`.*\|.*`).ReplaceAllString(text, "")
		},
	} {
		t.Run(name, func(t *testing.T) {
			options, server := onServer(t)
			server.Translate = func(text, target string) string { return spoil(translatetest.Pseudo(text, target)) }
			mustRun(t, options)
			rows := readSegments(t, options.Out, "pt")
			for i, row := range rows {
				if want := faithful[i].Translation; words.Replace(row.Translation) != words.Replace(want) || len(row.Flags) > 0 {
					t.Errorf("%s: got %q %v, want %q", row.ID, row.Translation, row.Flags, want)
				}
			}
			for i, segment := range readLanguage(t, options.Out, "pt").Segments() {
				if segment.ID != rows[i].ID || segment.Text != rows[i].Translation {
					t.Errorf("the splits have %+v where the segments have %+v", segment, rows[i])
				}
			}
		})
	}
}

func TestLinesAreSentInTheirFramesAndNotAgainOnARerun(t *testing.T) {
	options, server := onServer(t)
	mustRun(t, options)
	sent := server.Texts()
	for _, want := range []string{"Musician | Years active", "Person | Occupation | Chemist", `"Ferry cake" contains fruit.`} {
		if !slices.Contains(sent, want) {
			t.Errorf("never sent %s", want)
		}
	}
	if rows := bySource(t, options.Out, "pt"); rows["214"].Model != nil || rows["31 metres"].Translation != "31 metros" {
		t.Errorf("amounts need no model, but got %+v and %+v", rows["214"], rows["31 metres"])
	}
	before := published(t, options.Out)
	if mustRun(t, options); len(server.Texts()) != len(sent) || !maps.Equal(published(t, options.Out), before) {
		t.Errorf("a second run sent %q, or changed a file", server.Texts()[len(sent):])
	}
}

func TestAFailedSegmentKeepsItsSourceUntilTheServerMends(t *testing.T) {
	options, server := onServer(t)
	var mended atomic.Bool
	server.Translate = func(text, target string) string {
		if strings.Contains(text, "Chemist") && !mended.Load() {
			return ""
		}
		return translatetest.Pseudo(text, target)
	}
	summary := mustRun(t, options)
	if summary.Languages[0].Untranslated != 1 || !strings.Contains(strings.Join(summary.Notes, ""), "T1:r2c1") {
		t.Errorf("summary: %+v", summary)
	}
	for _, row := range readSegments(t, options.Out, "pt") {
		if failed := row.Source == "Chemist"; failed != slices.Equal(row.Flags, []string{untranslated}) || failed && row.Translation != row.Source {
			t.Errorf("%+v", row)
		}
	}
	type example struct {
		Table string   `parquet:"table_id"`
		Flags []string `parquet:"flags,list"`
	}
	examples, err := parquet.ReadFile[example](filepath.Join(options.Out, "pt", "dev.parquet"))
	if err != nil || len(examples) != 12 || slices.ContainsFunc(examples, func(e example) bool { return (e.Table == "T1") != (len(e.Flags) == 1) }) {
		t.Errorf("only the examples of T1 should be flagged: %v, %v", examples, err)
	}

	mended.Store(true)
	if summary = mustRun(t, options); summary.Languages[0].Untranslated != 0 || summary.computed()[translateStage] > 2 {
		t.Errorf("after mending: %+v", summary)
	}
}

func TestAServerThatTranslatesNothingIsAnError(t *testing.T) {
	options, server := onServer(t)
	server.Translate = func(_, _ string) string { return "" }
	if _, err := Run(t.Context(), options, nil); err == nil || !strings.Contains(err.Error(), "translated nothing") || len(published(t, options.Out)) > 0 {
		t.Errorf("got %v", err)
	}
}

func TestKeysThatTranslateAlikeStayApart(t *testing.T) {
	options, server := onServer(t)
	server.Translate = func(text, _ string) string {
		return strings.NewReplacer("Capital city", "Capital", "Title", "title").Replace(text)
	}
	mustRun(t, options)
	keys := map[string][]string{}
	for _, row := range readSegments(t, options.Out, "pt") {
		if row.Kind == dataset.Key {
			keys[row.TableID] = append(keys[row.TableID], row.Translation)
		}
	}
	if keys["T7"][0] != "Capital" || keys["T7"][1] != "Capital (Capital city)" || keys["T11"][1] != "title (Title)" || keys["T2"][2] != keys["T2"][4] {
		t.Errorf("got %q", keys)
	}
}

func TestAnInterruptedBuildGoesOnWhereItStopped(t *testing.T) {
	options, server := onServer(t)
	ctx, interrupt := context.WithCancel(t.Context())
	var calls atomic.Int32
	server.Intercept = func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Method == http.MethodPost && calls.Add(1) == 4 {
			if _, err := Run(t.Context(), options, nil); err == nil || !strings.Contains(err.Error(), "another build is running") {
				t.Errorf("a second build gave %v", err)
			}
			interrupt()
		}
		return false
	}
	if _, err := Run(ctx, options, nil); !errors.Is(err, context.Canceled) || len(published(t, options.Out)) > 0 {
		t.Fatalf("got %v", err)
	}
	resumed, resumedFiles := mustRun(t, options), published(t, options.Out)
	options.Out = t.TempDir()
	whole := mustRun(t, options)
	if saved := whole.computed()[translateStage] - resumed.computed()[translateStage]; saved < 64 || !maps.Equal(resumedFiles, published(t, options.Out)) {
		t.Errorf("the resumed build was spared %d texts, or its files differ from a whole one's", saved)
	}
}
