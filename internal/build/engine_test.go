package build

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/langs"
	"xinfotabs/quality"
	"xinfotabs/translate/builtin"
)

const smallTranslator = "google-t5/t5-small"

// Portuguese goes to a server and French to the engine, with the default tagger.
func TestBuildOnRealModels(t *testing.T) {
	options, server := onServer(t)
	options.To, options.Splits = []langs.Language{pt, fr}, []string{"dev"}
	options.Models.Backends, options.Models.Models = []string{"pt=easynmt=" + server.URL}, []string{"fr=" + smallTranslator}
	options.Models.Tagger, options.Models.Beam = "", 1
	options.Models.BackModels = []string{"pt=none", "fr=google/flan-t5-small"}
	options.Models.Scorers = []string{"paraphrase=" + smallScorer, "multilingual=" + smallScorer, "bertscore=" + smallScorer}
	mustRun(t, options)
	unscored := readSegments(t, options.Out, "fr")

	t.Run("names are quoted on the way in and not on the way out", func(t *testing.T) {
		if want := `"The Glass Orchard" earned more than it cost.`; !slices.Contains(server.Texts(), want) {
			t.Errorf("never sent %s in %q", want, server.Texts())
		}
		for _, row := range unscored {
			if strings.ContainsAny(row.Translation, "|«»“”") || strings.Count(row.Translation, `"`) != strings.Count(row.Source, `"`) {
				t.Errorf("%q became %q", row.Source, row.Translation)
			}
			if row.Source == "112 minutes" && row.Translation != row.Source || row.Source == "guitar" && row.Translation != "guitare" {
				t.Errorf("%q became %q", row.Source, row.Translation)
			}
		}
	})

	options.Scores = quality.Names()
	computed := mustRun(t, options).computed()
	scored := readSegments(t, options.Out, "fr")

	t.Run("adding scores changes no translation", func(t *testing.T) {
		if computed[translateStage]+computed[entitiesStage] > 0 || !slices.EqualFunc(scored, unscored, func(a, b output.Segment) bool { return a.Translation == b.Translation }) {
			t.Errorf("computed %v", computed)
		}
	})
	t.Run("every segment has the scores that its models can give", func(t *testing.T) {
		for _, row := range scored {
			if row.BackTranslation == nil || slices.ContainsFunc(quality.Names(), func(name string) bool { return *row.Score(name) == nil }) {
				t.Fatalf("%+v", row)
			}
			if row.Translation == row.Source && *row.Multilingual < 0.999 {
				t.Errorf("the copy of %q scores %f", row.Source, *row.Multilingual)
			}
		}
		for _, row := range readSegments(t, options.Out, "pt") {
			if row.Paraphrase != nil || row.Likelihood != nil || row.Multilingual == nil || row.BERTScore == nil {
				t.Fatalf("%+v", row)
			}
		}
	})
	t.Run("likelihood is that of the final translation", func(t *testing.T) { checkLikelihood(t, scored) })
	t.Run("a rerun keeps the pins and the scores, and computes nothing", func(t *testing.T) {
		before := published(t, options.Out)
		options.Scores, options.Models = nil, Options{}.Models
		if computed := mustRun(t, options).computed(); len(computed) > 0 || !maps.Equal(published(t, options.Out), before) {
			t.Errorf("computed %v, or changed a file", computed)
		}
	})
	t.Run("what is cut keeps its source, and the old scores go", func(t *testing.T) {
		options.To, options.Models.MaxTokens = []langs.Language{fr}, 4
		mustRun(t, options)
		for _, row := range readSegments(t, options.Out, "fr") {
			if long := row.Kind == dataset.Hypothesis && len(strings.Fields(row.Source)) > 7; long && (row.Translation != row.Source || !slices.Contains(row.Flags, untranslated)) || row.Likelihood != nil {
				t.Errorf("%+v", row)
			}
		}
	})
}

func checkLikelihood(t *testing.T, rows []output.Segment) {
	t.Helper()
	backend, err := builtin.Open(t.Context(), builtin.Options{Model: smallTranslator, From: langs.English, To: fr})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = backend.Close() }()
	var samples []quality.Sample
	for _, row := range rows {
		samples = append(samples, quality.Sample{Source: row.Source, Translation: row.Translation})
	}
	scores, err := quality.NewLikelihood(backend).Score(t.Context(), samples)
	if err != nil {
		t.Fatal(err)
	}
	for i, row := range rows {
		if math.Abs(scores[i]-*row.Likelihood) > 1e-6 {
			t.Errorf("%s: %f in the build, %f alone", row.ID, *row.Likelihood, scores[i])
		}
	}
}
