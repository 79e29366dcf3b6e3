package build

import (
	"fmt"
	"strings"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/linearize"
)

// linearizeSegment gives a segment's line. Segments whose lines are equal are translated once.
func linearizeSegment(table dataset.Table, source dataset.Segment, entities map[string][]linearize.Entity) linearize.Line {
	text := strings.TrimSpace(source.Text)
	switch source.Kind {
	case dataset.Title:
		return linearize.Line{Frame: linearize.Frame{table.Category}, Text: text, Names: linearize.Names(text, nil, text)}
	case dataset.Key:
		return linearize.Line{Frame: linearize.Frame{table.Category}, Text: text}
	case dataset.Value:
		return linearize.Line{Frame: linearize.Frame{table.Category, strings.TrimSpace(source.Key)}, Text: text, Names: linearize.Names(text, entities[text], "")}
	}
	return linearize.Line{Text: text, Names: linearize.Names(text, entities[text], table.Title)}
}

// keepKeysApart adds its source to a key that came out like an earlier, different key of its
// table. Whoever reads the table into a map would otherwise lose a row.
func keepKeysApart(rows []output.Segment) {
	// sourceOf is indexed by the translations of one table's keys.
	var sourceOf map[string]string
	for i := range rows {
		row := &rows[i]
		if row.Kind == dataset.Title {
			sourceOf = map[string]string{dataset.TitleKey: dataset.TitleKey}
		}
		if row.Kind != dataset.Key {
			continue
		}
		translation := row.Translation
		for n := 1; ; n++ {
			if source, taken := sourceOf[row.Translation]; !taken || source == row.Source {
				break
			}
			row.Translation = fmt.Sprintf("%s (%s)", translation, strings.TrimSpace(row.Source))
			if n > 1 || strings.TrimSpace(translation) == strings.TrimSpace(row.Source) {
				row.Translation = fmt.Sprintf("%s (%d)", translation, n+1)
			}
		}
		sourceOf[row.Translation] = row.Source
	}
}
