package lineup

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xinfotabs/internal/engine/hub/hubtest"
	"xinfotabs/langs"
)

const (
	bestGerman = "Helsinki-NLP/opus-mt-tc-big-gmw-gmw"
	opusGerman = "Helsinki-NLP/opus-mt-en-de"
	t5         = "google-t5/t5-small"
	flan       = "google/flan-t5-base"
	m2m        = "facebook/m2m100_1.2B"
	mbart      = "facebook/mbart-large-50-many-to-many-mmt"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// modelFolder has the files that choosing looks at. It cannot be loaded.
func modelFolder(t *testing.T) string {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "config.json"), `{"model_type": "t5"}`)
	write(t, filepath.Join(dir, "spiece.model"), "pieces")
	write(t, filepath.Join(dir, "model.safetensors"), strings.Repeat("w", 4000))
	return dir
}

// serve starts a hub that has only the named models, with empty caches.
func serve(t *testing.T, names ...string) *hubtest.Hub {
	folders := map[string]string{}
	for _, name := range names {
		folders[name] = modelFolder(t)
	}
	hub := hubtest.Start(t, folders)
	hubtest.Use(t, hub.URL)
	return hub
}

func translating(tags ...string) Needs {
	needs := Needs{From: langs.English, Translate: true}
	for _, tag := range tags {
		needs.To = append(needs.To, langs.MustParse(tag))
	}
	return needs
}

func choose(t *testing.T, options Options, needs Needs) *Lineup {
	t.Helper()
	l, err := Choose(t.Context(), options, needs, nil)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// forward lists each language's translators, as "de:TABLES" or "de:TABLES+HYPOTHESES".
func forward(l *Lineup) string {
	var parts []string
	for _, language := range l.Languages {
		part := fmt.Sprintf("%s:%s", language.To, language.Tables.Pin)
		if language.Hypotheses != language.Tables {
			part += "+" + language.Hypotheses.Pin.String()
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func config(t *testing.T, text string) string {
	return write(t, filepath.Join(t.TempDir(), "models.toml"), text)
}
