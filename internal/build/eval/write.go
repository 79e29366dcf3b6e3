package eval

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/misuse"
	"xinfotabs/internal/records"
)

// CheckOutput refuses, before any work, a file that Write could not or must not write.
func (o Options) CheckOutput(path string) error {
	switch ending := strings.ToLower(filepath.Ext(path)); {
	case !slices.Contains([]string{".json", ".html", ".jsonl", ".csv"}, ending):
		return misuse.Errorf("--out %s: end the name in .json for the figures, .html for the page, or .jsonl or .csv for a model's predictions", path)
	case o.Model == "" && (ending == ".jsonl" || ending == ".csv"):
		return misuse.Errorf("--out %s: only --model makes predictions; end the name in .json or .html", path)
	case sameFile(path, o.Predictions) != "":
		return fmt.Errorf("--out %s would replace those predictions: give another name", path)
	}
	_, noLanguage := os.Stat(filepath.Join(filepath.Dir(path), "segments.parquet"))
	if name := strings.ToLower(filepath.Base(path)); noLanguage == nil || name == output.ManifestFile || name == corrections.FileName {
		return fmt.Errorf("--out %s: a build keeps its own files there; give another name or folder", path)
	}
	return nil
}

// Write writes the figures, the page or the predictions, according to the path's ending.
func (r *Results) Write(path string) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".html":
		return atomicfile.Write(path, r.page().WriteHTML)
	case ".json":
		return atomicfile.Write(path, func(w io.Writer) error {
			encoder := json.NewEncoder(w)
			encoder.SetIndent("", "  ")
			return encoder.Encode(r)
		})
	}
	return records.Write(path, r.predictions())
}

// predictions gives what a model answered, in the form that readPredictions takes.
func (r *Results) predictions() records.Sheet {
	var rows [][]string
	for _, l := range r.Languages {
		for _, e := range l.judged {
			rows = append(rows, []string{e.id, l.Lang, e.said(0)})
		}
	}
	return records.New([]string{"id", "lang", "prediction"}, rows)
}

// sameFile gives the first of the others that is the file at path, or "".
func sameFile(path string, others []string) string {
	info, err := os.Stat(path)
	for _, other := range others {
		if otherInfo, otherErr := os.Stat(other); errors.Join(err, otherErr) == nil && os.SameFile(info, otherInfo) {
			return other
		}
	}
	return ""
}
