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
	// holder is the first key of the table to have each rendering.
	var holder map[string]int
	var reserved bool
	for i := range t.rows {
		row := &t.rows[i]
		if row.Kind == dataset.Title {
			holder, reserved = map[string]int{}, !t.lot.Tables[row.TableID].Relational
		}
		if row.Kind != dataset.Key || strings.TrimSpace(row.Source) == "" {
			continue
		}
		taken := func(rendering string, key int) bool {
			at, held := holder[rendering]
			return held && t.rows[at].Source != t.rows[key].Source || reserved && rendering == dataset.TitleKey
		}
		free := func(key int) func(string) bool {
			return func(rendering string) bool { return rendering != t.rows[key].Translation && !taken(rendering, key) }
		}
		if clashing := row.Translation; taken(clashing, i) && !t.takeRendering(i, free(i)) {
			if at, held := holder[clashing]; held && t.takeRendering(at, free(at)) {
				holder[t.rows[at].Translation], holder[clashing] = at, i
				t.repeatRendering(at, i, clashing)
			} else {
				row.Translation = bracketed(*row, free(i))
			}
		}
		if _, held := holder[row.Translation]; !held {
			holder[row.Translation] = i
		}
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

// repeatRendering gives a key's new rendering to its repeats that still have the old one, up to a row.
func (t *target) repeatRendering(key, end int, old string) {
	for i := key + 1; i < end; i++ {
		if row := &t.rows[i]; row.Kind == dataset.Key && row.Translation == old {
			row.Translation = t.rows[key].Translation
		}
	}
}

func bracketed(row output.Segment, free func(string) bool) string {
	rendering := fmt.Sprintf("%s (%s)", row.Translation, strings.TrimSpace(row.Source))
	for n := 2; !free(rendering) || n == 2 && row.Translation == strings.TrimSpace(row.Source); n++ {
		rendering = fmt.Sprintf("%s (%d)", row.Translation, n)
	}
	return rendering
}
