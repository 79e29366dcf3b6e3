package desk

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/journal"
)

// A row is a segment in a language.
type row struct {
	*language
	rank int32
}

func (l *language) find(id string) (row, bool) {
	place, ok := l.byID[id]
	if !ok {
		return row{}, false
	}
	return l.at(place)
}

// named is find for an id that a person gave.
func (l *language) named(id string) (row, error) {
	r, ok := l.find(id)
	if !ok {
		return r, journal.Refuse("%s has no segment %q", l.tag, id)
	}
	return r, nil
}

func (l *language) at(place int32) (row, bool) { return row{l, l.rankOf[place]}, l.rankOf[place] >= 0 }

// among gives the rows that the language has of some places.
func (l *language) among(places []int32) (rows []row) {
	for _, place := range places {
		if r, ok := l.at(place); ok {
			rows = append(rows, r)
		}
	}
	return rows
}

func (r row) segment() *output.Segment { return &r.rows[r.cards[r.rank].at] }

func (r row) place() *place { return &r.all[r.cards[r.rank].place] }

func (r row) entries() []*corrections.Entry { return r.Log.About(r.tag, r.segment().ID) }

// decisions gives the entries on the row's text and label.
func (r row) decisions() []*corrections.Entry {
	return slices.DeleteFunc(r.entries(), func(e *corrections.Entry) bool { return !e.Decides() })
}

// seen changes with all that a decision on the row could overwrite.
func (r row) seen() string {
	return digest(append(ids(r.decisions()), r.segment().Source, r.segment().Translation)...)
}

func digest(texts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", texts))
	return fmt.Sprintf("%x", sum[:8])
}

// textDecisions gives the row's own entries on its text, as its source reads now.
func (r row) textDecisions() []*corrections.Entry {
	rivals := r.Log.Rivals(&corrections.Entry{Action: corrections.Edit, Lang: r.tag, Segment: r.segment().ID})
	return slices.DeleteFunc(rivals, func(e *corrections.Entry) bool { return e.Source != r.segment().Source })
}

func (r row) vouched() bool {
	return slices.ContainsFunc(r.textDecisions(), func(e *corrections.Entry) bool { return e.Action != corrections.Patch })
}
