package desk

import (
	"cmp"
	"context"
	"slices"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/journal"
)

// An Act is the entries that were saved together, shown by the first.
type Act struct {
	*corrections.Entry
	Entries int  `json:"entries"`
	Undone  bool `json:"undone"`
	// Stale is set if the segment is gone, or its source has changed.
	Stale bool `json:"stale"`
}

const mostActs = 300

// History gives the latest acts in a language and its source's. Ratings are left out, to keep them blind.
func (d *Desk) History(tag string) ([]Act, error) {
	return with(d, tag, func(b *build, languages []*language) ([]Act, error) {
		byTag := map[string]*language{}
		for _, l := range languages {
			byTag[l.tag], byTag[l.source.tag] = l, l.source
		}
		acts, batches := []Act{}, map[string]int{}
		for _, e := range b.Log.Entries {
			if byTag[e.Lang] == nil || e.Action == corrections.Rate {
				continue
			}
			at, ok := batches[e.Batch]
			if !ok || e.Batch == "" {
				at, batches[e.Batch], acts = len(acts), len(acts), append(acts, Act{Entry: e, Undone: true})
			}
			acts[at].Entries, acts[at].Undone = acts[at].Entries+1, acts[at].Undone && b.Log.Undone(e.ID)
		}
		slices.Reverse(acts)
		slices.SortStableFunc(acts, func(a, b Act) int { return b.At.Compare(a.At) })
		acts = acts[:min(len(acts), mostActs)]
		for i, act := range acts {
			r, ok := byTag[act.Lang].find(act.Segment)
			acts[i].Stale = !act.IsRule() && (!ok || r.segment().Source != act.Source && act.Action != corrections.Comment)
		}
		return acts, nil
	})
}

// Gone gives the decisions on segments, keys and names that a language no longer has, each as an act of its own.
func (d *Desk) Gone(tag string) ([]Act, error) {
	return with(d, tag, func(b *build, languages []*language) ([]Act, error) {
		acts := []Act{}
		for _, l := range languages {
			for _, e := range b.Log.Gone(l.tag, l.rows) {
				acts = append(acts, Act{Entry: e, Entries: 1, Stale: true})
			}
		}
		slices.SortFunc(acts, func(a, b Act) int { return cmp.Or(b.At.Compare(a.At), cmp.Compare(a.ID, b.ID)) })
		return acts[:min(len(acts), mostActs)], nil
	})
}

// Undo withdraws an entry, with all of its act if whole is set.
func (d *Desk) Undo(ctx context.Context, by, id string, whole bool) (Saved, error) {
	return with(d, "", func(b *build, _ []*language) (Saved, error) {
		found := b.Log.Find(id)
		if found == nil || found[0].Action == corrections.Undo {
			return Saved{}, journal.Refuse("there is no correction %q to undo", id)
		}
		undo := &corrections.Entry{Action: corrections.Undo}
		for _, e := range b.Log.Entries {
			if (e.ID == id || whole && e.Batch == cmp.Or(found[0].Batch, id)) && !b.Log.Undone(e.ID) {
				undo.Replaces = append(undo.Replaces, e.ID)
			}
		}
		if undo.Replaces == nil {
			return Saved{}, nil
		}
		return b.save(ctx, by, []*corrections.Entry{undo})
	})
}
