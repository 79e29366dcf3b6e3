package desk

import (
	"math"
	"slices"
	"strings"

	"xinfotabs/internal/audit/offline"
	"xinfotabs/internal/journal"
)

// Export gives the queue for review elsewhere.
func (d *Desk) Export(f Filter) ([]offline.Unit, error) {
	return with(d, f.lang, func(b *build, languages []*language) ([]offline.Unit, error) {
		rows, _ := f.worst(languages, nil, math.MaxInt)
		if len(rows) == 0 {
			return nil, journal.Refuse("the filter chooses no segment, so there is nothing to export")
		}
		units := make([]offline.Unit, len(rows))
		for i, r := range rows {
			s, place := r.segment(), r.place()
			context := []string{place.category, b.Input.Tables[s.TableID].Title, place.Key}
			units[i] = offline.Unit{
				From: b.tags[0], Lang: r.tag, ID: s.ID, Kind: string(s.Kind), Source: s.Source, Translation: s.Translation,
				Context: strings.Join(slices.DeleteFunc(context, func(text string) bool { return text == "" }), " › "),
				Risk:    r.cards[r.rank].risk, Replaces: ids(r.decisions()),
			}
			if example, ok := b.examples[s.ID]; ok {
				units[i].Label, _ = b.Log.Label(r.tag, *example, s.Source)
			}
			if s.BackTranslation != nil {
				units[i].BackTranslation = *s.BackTranslation
			}
			for _, reason := range s.Reasons {
				units[i].Reasons = append(units[i].Reasons, reason.Text)
			}
		}
		return units, nil
	})
}
