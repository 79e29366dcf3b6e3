package tokenizer

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A recording is a file that scripts/tokenizer_reference.py wrote.
type recording struct {
	Model    string
	From, To string
	Opening  []int32
	rows     []recordedRow
}

type recordedRow struct {
	Text        *string // nil for random ids
	IDs, Target []int32
	Decoded     string
	Starts      []int
	Words       []string
}

func readRecording(t *testing.T, path string) recording {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	var r recording
	decoder := json.NewDecoder(bytes.NewReader(data))
	check(t, decoder.Decode(&r))
	for decoder.More() {
		var row recordedRow
		check(t, decoder.Decode(&row))
		r.rows = append(r.rows, row)
	}
	if len(r.rows) == 0 {
		t.Fatalf("%s has no rows", path)
	}
	return r
}

// compareRecordings checks every recording in dir against the folder that locate gives for its model.
func compareRecordings(t *testing.T, dir string, locate func(t *testing.T, model string) string) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.jsonl"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no recordings in %s: %v", dir, err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".jsonl"), func(t *testing.T) {
			r := readRecording(t, path)
			wrong := 0
			report := func(format string, args ...any) {
				if wrong++; wrong <= 3 {
					t.Errorf(format, args...)
				}
			}
			if r.From == "" {
				r.compareEncoder(t, locate(t, r.Model), report)
			} else {
				r.compareTranslation(t, locate(t, r.Model), report)
			}
			t.Logf("%d differences in %d rows", wrong, len(r.rows))
		})
	}
}

func (r recording) compareEncoder(t *testing.T, dir string, report func(string, ...any)) {
	e := encoder(t, dir)
	for _, row := range r.rows {
		text := *row.Text
		if got := e.Wrap(e.IDs(text)); !slices.Equal(got, row.IDs) {
			report("ids of %+q:\n got %v\nwant %v", text, got, row.IDs)
			continue
		}
		var starts []int
		var words []string
		start := 0
		for i, token := range e.Tokens(text) {
			if !token.Continues {
				starts, words, start = append(starts, i), append(words, ""), token.Start
			}
			words[len(words)-1] = text[start:token.End]
		}
		if !slices.Equal(starts, row.Starts) {
			report("words of %+q start at pieces %v, want %v", text, starts, row.Starts)
		}
		// Around SentencePiece's character map, the reference's own offsets slip.
		if _, exact := e.pipeline.segmenter.(wordPiece); exact && !slices.Equal(words, row.Words) {
			report("words of %+q:\n got %+q\nwant %+q", text, words, row.Words)
		}
	}
}

func (r recording) compareTranslation(t *testing.T, dir string, report func(string, ...any)) {
	d := direction(t, dir, r.From, r.To)
	if !slices.Equal(d.Opening(), r.Opening) {
		report("opening %v, want %v", d.Opening(), r.Opening)
	}
	for _, row := range r.rows {
		if got := d.Text(row.Target); got != row.Decoded {
			report("text of %v:\n got %+q\nwant %+q", row.Target, got, row.Decoded)
		}
		if row.Text == nil {
			continue
		}
		if got := d.Source(*row.Text); !slices.Equal(got, row.IDs) {
			report("source ids of %+q:\n got %v\nwant %v", *row.Text, got, row.IDs)
		} else if got := d.Target(*row.Text); !slices.Equal(got, row.Target) {
			report("target ids of %+q:\n got %v\nwant %v", *row.Text, got, row.Target)
		}
	}
}
