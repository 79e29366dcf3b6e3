package imported

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/textfile"
)

// The manifest's format version covers this file too.
func path(dir, tag string) string { return filepath.Join(dir, tag, "imported.jsonl") }

// Write keeps a translation in an output folder, a line for each segment.
func (t Translation) Write(dir, tag string) error {
	return atomicfile.Write(path(dir, tag), func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		for _, id := range slices.Sorted(maps.Keys(t)) {
			if err := encoder.Encode(t[id]); err != nil {
				return err
			}
		}
		return nil
	})
}

// Read gives what Write kept. If there is nothing, the error is an fs.ErrNotExist.
func Read(dir, tag string) (Translation, error) {
	text, err := textfile.Read(path(dir, tag))
	if err != nil {
		return nil, err
	}
	t := Translation{}
	for i, line := range textfile.Lines(text) {
		var segment Segment
		if strings.TrimSpace(line) == "" {
			continue
		}
		if err := json.Unmarshal([]byte(line), &segment); err != nil {
			return nil, fmt.Errorf("%s, line %d: %w; restore the file, or remove it and import the language again", path(dir, tag), i+1, err)
		}
		t[segment.ID] = segment
	}
	return t, nil
}
