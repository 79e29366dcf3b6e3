package desk

import (
	"reflect"
	"slices"
	"strings"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
)

// manyRules is where going through all rows once is less work than finding those of each rule.
const manyRules = 8

// catchUp applies what the log has gained. The source's language must have caught up before.
func (l *language) catchUp() {
	entries, known := l.Log.Entries, len(l.applied)
	whole := known > len(entries) || known > 0 && entries[known-1] != l.applied[known-1]
	// What was published may rest on lines that the file has lost since.
	if l.applied = entries; l.fresh {
		for rank := range l.published {
			row{l, rank}.restand()
		}
		l.fresh = false
	}
	var rules []string
	for i := known; i < len(entries) && !whole; i++ {
		for _, e := range l.touchedBy(entries[i]) {
			if e.Lang != l.tag && e.Lang != l.source.tag {
				continue
			}
			if r, ok := l.find(e.Segment); ok {
				r.restand()
			} else if e.IsRule() {
				rules = append(rules, strings.TrimSpace(e.Source))
			}
		}
	}
	if whole = whole || len(rules) > manyRules; !whole && rules == nil {
		return
	}
	for rank := range l.rows {
		r := row{l, int32(rank)}
		if whole || slices.ContainsFunc(rules, func(text string) bool {
			return strings.Contains(r.segment().Source, text) || strings.Contains(r.place().Text, text)
		}) {
			r.restand()
		}
	}
}

func (l *language) touchedBy(e *corrections.Entry) (entries []*corrections.Entry) {
	if e.Action != corrections.Undo {
		return []*corrections.Entry{e}
	}
	for _, id := range e.Replaces {
		entries = append(entries, l.Log.Find(id)...)
	}
	return entries
}

func (r row) restand() {
	s, source := r.segment(), r.place().Text
	if r.source != r.language {
		original, _ := r.source.at(r.cards[r.rank].place)
		source = original.segment().Translation
	}
	now := r.Log.Stand(r.tag, *s, source)
	if now.Machine == nil && s.Machine == nil {
		r.markComments()
		return
	}
	r.progress.Count(s, -1)
	r.progress.Count(&now, 1)
	*s = now
	r.fillCard()
	r.markComments()
	if was, ok := r.published[r.rank]; ok && sameRow(was, now) || !ok && now.Machine == nil {
		delete(r.unwritten, r.rank)
	} else {
		r.unwritten[r.rank] = true
	}
}

// sameRow compares what corrections can change.
func sameRow(a, b output.Segment) bool {
	return a.Source == b.Source && a.Translation == b.Translation && a.Review == b.Review &&
		slices.Equal(a.Flags, b.Flags) && slices.Equal(a.Reasons, b.Reasons) && reflect.DeepEqual(a.Risk, b.Risk)
}
