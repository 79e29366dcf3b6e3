package corrections_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
)

func TestSegmentsOfAnotherBuildAreRefused(t *testing.T) {
	for name, change := range map[string]func([]output.Segment) []output.Segment{
		"fewer":     func(rows []output.Segment) []output.Segment { return rows[:len(rows)-1] },
		"more":      func(rows []output.Segment) []output.Segment { return append(rows, rows[0]) },
		"reordered": func(rows []output.Segment) []output.Segment { slices.Reverse(rows); return rows },
	} {
		f := published(t)
		for _, tag := range f.Manifest.Tags() {
			must(0, output.WriteSegments(f.Dir, tag, change(must(f.Published(tag)))))
		}
		_, opening := corrections.Open(f.Dir)
		_, reading := f.Published("de")
		each := f.Each(t.Context(), []string{"de", "fr"}, func(corrections.Language) error { return errors.New("it was used") })
		for _, c := range []struct {
			err error
			tag string
		}{{opening, "en"}, {reading, "de"}, {each, "de"}} {
			if c.err == nil || !strings.Contains(c.err.Error(), "the files of "+c.tag) {
				t.Errorf("%s: got %v for %s", name, c.err, c.tag)
			}
		}
	}
}
