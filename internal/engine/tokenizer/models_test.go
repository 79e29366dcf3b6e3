package tokenizer

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"xinfotabs/internal/testenv"
)

func TestPublishedModelsAgreeWithTransformers(t *testing.T) {
	compareRecordings(t, "../../../testdata/tokenizers", func(t *testing.T, name string) string { return fetch(t, name) })
}

type expectedCase struct {
	Text, Source, Translation, Greedy, Beam string

	IDs       []int32
	SourceIDs []int32 `json:"source_ids"`
	TargetIDs []int32 `json:"target_ids"`
	GreedyIDs []int32 `json:"greedy_ids"`
	BeamIDs   []int32 `json:"beam_ids"`
}

// eachLayout runs a tiny checkpoint's cases on its folder: whole, with only the vocabulary's
// files, and with only tokenizer.json.
func eachLayout(t *testing.T, name string, compare func(t *testing.T, dir string, cases []expectedCase)) {
	var expected struct{ Cases []expectedCase }
	check(t, json.Unmarshal(read(t, tiny(name), "expected.json"), &expected))
	if len(expected.Cases) == 0 {
		t.Fatalf("%s has no cases", name)
	}
	layouts := map[string][]string{"whole": nil, "bare": {"tokenizer_config.json", "tokenizer.json"}}
	if _, err := os.Stat(filepath.Join(tiny(name), "tokenizer.json")); err == nil {
		layouts["json"] = vocabularyFiles
	}
	for layout, left := range layouts {
		t.Run(name+"/"+layout, func(t *testing.T) { compare(t, copyWithout(t, tiny(name), left...), expected.Cases) })
	}
}

func TestTinyTranslatorsAgreeInEachLayout(t *testing.T) {
	for _, name := range tinyTranslators {
		eachLayout(t, name, func(t *testing.T, dir string, cases []expectedCase) {
			d := direction(t, dir, "en", "de")
			for _, c := range cases {
				equal(t, c.Source, d.Source(c.Source), c.SourceIDs)
				equal(t, c.Translation, append(d.Opening(), d.Target(c.Translation)...), c.TargetIDs[:len(c.TargetIDs)-1])
				equal(t, "decoded", []string{d.Text(c.GreedyIDs), d.Text(c.BeamIDs)}, []string{c.Greedy, c.Beam})
			}
		})
	}
}

func TestTinyEncodersAgreeInEachLayout(t *testing.T) {
	for _, name := range tinyEncoders {
		eachLayout(t, name, func(t *testing.T, dir string, cases []expectedCase) {
			e := encoder(t, dir)
			for _, c := range cases {
				equal(t, c.Text, e.Wrap(e.IDs(c.Text)), c.IDs)
			}
		})
	}
}

// The ids are those that the models' own documentation and tests give.
func TestPublishedVectorsOfMBART(t *testing.T) {
	mbart := copyWithout(t, fetch(t, multilingualMiniLM), jsonSettings...) // It has mBART's pieces.
	write(t, mbart, "config.json", []byte(`{"model_type": "mbart"}`))
	d := direction(t, mbart, "en", "hi")
	equal(t, "mBART", append(d.Source("A test"), d.Opening()...), []int32{250004, 62, 3034, 2, 250010})
	equal(t, "mBART's size", []int{d.translation.source.vocab.size(d.translation.controls...)}, []int{250053})
}

func TestPublishedVectorsOfM2M100AndMarian(t *testing.T) {
	d := direction(t, testenv.Corpora(t, "tokenizers", "m2m100_418M"), "en", "zh")
	equal(t, "M2M100", append(d.Source("Hello world."), d.Opening()...), []int32{128022, 65761, 55185, 5, 2, 128102})
	d = direction(t, testenv.Corpora(t, "tokenizers", "opus-mt-tc-big-fr-en"), "fr", "en")
	equal(t, "Marian", d.Source("Bonjour le monde."), []int32{7869, 29025, 32333, 35, 43311})
	equal(t, "a piece with no id", d.Source("1990–95"), []int32{791, 50387, 1858, 43311})
}

func TestNLLBCodesHaveThePublishedOrder(t *testing.T) {
	bare := copyWithout(t, tiny("nllb"), "tokenizer_config.json", "tokenizer.json")
	first := direction(t, bare, "en", "ace-Arab").Opening()[0]
	for language, id := range map[string]int32{"af": 256006, "ar": 256011, "en": 256047, "ko": 256098, "es": 256161, "zh": 256200} {
		equal(t, language, direction(t, bare, "en", language).Opening(), []int32{first + id - 256001})
	}
}
