package brief

import (
	"slices"
	"strings"

	"xinfotabs/internal/build/repair"
	"xinfotabs/linearize"
	"xinfotabs/linearize/source"
)

func (b *Briefer) addHypothesisTerms(u *repair.Unit, t Text) {
	b.addSubject(u, t.Table, t.Table.subject)
	b.addOpaque(u)
	names := b.names(t)
	for _, term := range b.of(t.Table).candidates(t.Text) {
		for _, at := range source.Mentions(t.Text, []string{term.text}) {
			// A word in lower case is not the name, and a part of a longer name is not the term.
			mention := t.Text[at.Start:at.End]
			common := term.kind != repair.Preferred && mention != term.text && mention == strings.ToLower(mention) && !strings.Contains(mention, " ")
			if !common && !slices.ContainsFunc(names, func(name linearize.Span) bool { return name != at && name.Start <= at.Start && at.End <= name.End }) {
				u.Add(at, term.kind, term.rendering)
			}
		}
	}
	for _, at := range names {
		if b.tagged(t, at, "PER") {
			rendering, kind := b.name(t, at)
			u.Add(at, kind, rendering)
		} else if rendering, ok := b.place(t, at); ok {
			u.Add(at, repair.Preferred, rendering)
		} else if !b.tagged(t, at, "LOC") { // Quotes would keep a place from its local name.
			u.Add(at, repair.Free, "")
		}
	}
}
