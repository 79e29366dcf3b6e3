package tokenizer

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xinfotabs/internal/engine/hub"
	"xinfotabs/langs"
)

const (
	checkpoints        = "../../../testdata/checkpoints"
	t5Small            = "google-t5/t5-small"
	bertNER            = "dslim/bert-base-NER"
	multilingualMiniLM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
)

var (
	tinyTranslators = []string{"bart", "m2m100", "madlad", "marian", "marian-big", "marian-separate", "mbart50", "nllb", "t5", "t5-gated"}
	tinyEncoders    = []string{"bert", "mpnet", "xlm-roberta"}
)

func tiny(name string) string { return filepath.Join(checkpoints, name) }

func fetch(t testing.TB, name string) string {
	t.Helper()
	model, err := hub.NewClient(hub.Options{}).Fetch(t.Context(), name, "")
	check(t, err)
	return model.Dir
}

// Together these are all the files that this package reads.
var (
	jsonSettings    = []string{"config.json", "tokenizer_config.json", "tokenizer.json"}
	vocabularyFiles = []string{"vocab.json", "target_vocab.json", "vocab.txt", "merges.txt", "spiece.model", "sentencepiece.bpe.model", "source.spm", "target.spm"}
)

// copyWithout copies a folder's tokenizer, less some files.
func copyWithout(t testing.TB, dir string, left ...string) string {
	t.Helper()
	out := t.TempDir()
	for _, name := range slices.Concat(jsonSettings, vocabularyFiles) {
		if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil && !slices.Contains(left, name) {
			write(t, out, name, data)
		}
	}
	return out
}

func read(t testing.TB, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	check(t, err)
	return data
}

func write(t testing.TB, dir, name string, data []byte) {
	t.Helper()
	check(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
}

// edited copies a folder's tokenizer, with some keys of one JSON file set.
func edited(t *testing.T, dir, name string, changes map[string]any) string {
	t.Helper()
	dir = copyWithout(t, dir)
	var content map[string]any
	check(t, json.Unmarshal(read(t, dir, name), &content))
	maps.Copy(content, changes)
	data, err := json.Marshal(content)
	check(t, err)
	write(t, dir, name, data)
	return dir
}

func direction(t testing.TB, dir, from, to string) *Direction {
	t.Helper()
	translation, err := OpenTranslation(dir)
	check(t, err)
	d, err := translation.Direction(langs.MustParse(from), langs.MustParse(to))
	check(t, err)
	return d
}

func encoder(t testing.TB, dir string) *Encoder {
	t.Helper()
	e, err := OpenEncoder(dir)
	check(t, err)
	return e
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%q:\n got %v\nwant %v", what, got, want)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}
