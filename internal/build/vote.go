package build

import (
	"context"
	"slices"
	"strings"

	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/dataset"
	"xinfotabs/linearize"
)

// voteOnKeys settles each key that no glossary has by how the model renders it in its rows,
// where the value shows its sense. The key's translation alone has a vote too, and wins a tie.
func (t *translation) voteOnKeys(ctx context.Context) error {
	var headings []heading
	var units []repair.Unit
	places, votes := map[heading][]int{}, map[heading][]string{}
	for _, i := range t.part.segments {
		text, row := t.part.texts[i], t.part.rows[i]
		if text.Kind != dataset.Key || row.Model == nil || t.part.adopted(i) || strings.ContainsAny(text.Text, "|｜") {
			continue
		}
		h := heading{text.Table.Category, text.Text}
		if places[h] = append(places[h], i); len(places[h]) > 1 {
			continue
		}
		votes[h] = []string{row.Translation}
		for _, value := range text.Examples {
			unit := t.unit(i)
			unit.Text += " | " + value
			headings, units = append(headings, h), append(units, unit)
		}
	}
	err := t.compute(ctx, units, func(n int, outcome repair.Outcome) {
		// A key that only rode along in the source's words is no rendering.
		if key, _, _ := strings.Cut(outcome.Text, "|"); linearize.Translatable(key) && !repair.Alike(key, headings[n].key) {
			votes[headings[n]] = append(votes[headings[n]], strings.TrimSpace(key))
		}
	})
	for h, renderings := range votes {
		t.part.settled[h] = commonest(renderings)
		for _, i := range places[h] {
			t.part.rows[i].Translation = t.part.settled[h]
		}
	}
	return err
}

// commonest gives the first of those that come most often.
func commonest(texts []string) string {
	counts := map[string]int{}
	for _, text := range texts {
		counts[text]++
	}
	return slices.MaxFunc(texts, func(a, b string) int { return counts[a] - counts[b] })
}
