package build

import (
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
)

// keepKeysApart parts two different keys of a table that came out alike, as whoever reads the
// table into a map would lose a row. One takes its next rendering, or else its source in brackets.
func (t *target) keepKeysApart() {
	var keys []int
	for i, row := range t.rows {
		if row.Kind == dataset.Title {
			keys = nil
		}
		if row.Kind != dataset.Key {
			continue
		}
		clash := func(rendering string, key int) int {
			return slices.IndexFunc(keys, func(k int) bool { return t.rows[k].Translation == rendering && t.rows[k].Source != t.rows[key].Source })
		}
		free := func(key int) func(string) bool {
			return func(rendering string) bool {
				return rendering != dataset.TitleKey && rendering != t.rows[key].Translation && clash(rendering, key) < 0
			}
		}
		if at := clash(row.Translation, i); at >= 0 || row.Translation == dataset.TitleKey {
			movable := []int{i}
			if at >= 0 {
				movable = append(movable, keys[at])
			}
			if !slices.ContainsFunc(movable, func(key int) bool { return t.takeRendering(key, free(key)) }) {
				t.rows[i].Translation = bracketed(row, free(i))
			}
		}
		keys = append(keys, i)
	}
}

func (t *target) takeRendering(key int, free func(string) bool) bool {
	renderings := t.briefer.Glossary().Key(t.texts[key].Table.Category, t.texts[key].Text)
	at := slices.IndexFunc(renderings, free)
	if at >= 0 {
		t.rows[key].Translation = renderings[at]
	}
	return at >= 0
}

func bracketed(row output.Segment, free func(string) bool) string {
	rendering := fmt.Sprintf("%s (%s)", row.Translation, strings.TrimSpace(row.Source))
	for n := 2; !free(rendering) || n == 2 && row.Translation == strings.TrimSpace(row.Source); n++ {
		rendering = fmt.Sprintf("%s (%d)", row.Translation, n)
	}
	return rendering
}
