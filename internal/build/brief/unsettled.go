package brief

import (
	"slices"
	"strings"

	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/dataset"
	"xinfotabs/linearize"
)

// Unsettled gives the names and titles that a model must render, each alone and so once for
// all tables, before any Unit is asked for.
func (b *Briefer) Unsettled(texts []Text) (units []repair.Unit) {
	for _, t := range texts {
		var names []string
		switch {
		case t.Kind == dataset.Title && t.Table.common:
			units = append(units, repair.Unit{Text: t.Text})
			if len(strings.Fields(t.Text)) <= mostTermWords {
				units = append(units, repair.Unit{Text: t.Text, Frame: linearize.Frame{t.Table.Category}})
			}
		case t.Kind == dataset.Title && !t.prose():
			names = t.Table.subject
			for _, form := range names {
				if unit, ok := b.formalName(t.Table, form); ok {
					units = append(units, unit)
				}
			}
		case t.taggable() && b.transliterates:
			for _, at := range b.names(t) {
				if t.Kind == dataset.Value || b.tagged(t, at, "PER") {
					names = append(names, t.Text[at.Start:at.End])
				}
			}
		}
		if t.Kind == dataset.Title && !t.Table.common && !t.prose() {
			names = append(slices.Clip(names), t.Text)
		}
		for _, name := range names {
			if b.transliterates && linearize.Translatable(name) {
				units = append(units, repair.Unit{Text: name, Terms: []repair.Term{{Span: linearize.Span{End: len(name)}, Kind: repair.Free}}})
			}
		}
	}
	return units
}

// Rendered takes note of what became of an Unsettled unit. One that failed stays as it is.
func (b *Briefer) Rendered(u repair.Unit, outcome repair.Outcome) {
	text := outcome.Text
	if !strings.HasSuffix(u.Text, ".") {
		text = strings.TrimRight(text, ".。।") // Models end even a lone name with a full stop.
	}
	asked := asking{text: u.Text}
	if len(u.Frame) > 0 {
		asked.framed, asked.category = true, u.Frame[0]
	}
	if len(u.Terms) > 0 {
		asked.kind = u.Terms[0].Kind
	}
	b.rendered[asked] = text
}

// An asking is an Unsettled unit. Each way of asking has its own answer, so that what one table
// gets does not depend on which others are in the build.
type asking struct {
	text, category string
	framed         bool
	kind           repair.Kind
}
