package brief

import (
	"regexp"
	"strings"

	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/dataset"
	"xinfotabs/langs"
	"xinfotabs/linearize"
	"xinfotabs/linearize/source"
)

func (b *Briefer) addValueTerms(u *repair.Unit, t Text) {
	b.addSubject(u, t.Table, []string{t.Table.Title})
	b.addOpaque(u)
	remember := func(at linearize.Span, rendering string, here, elsewhere repair.Kind) {
		before := len(u.Terms)
		if u.Add(at, here, rendering); len(u.Terms) > before {
			b.of(t.Table).add(term{t.Text[at.Start:at.End], rendering, elsewhere})
		}
	}
	for _, at := range append([]linearize.Span{{End: len(t.Text)}}, t.items...) {
		item := t.Text[at.Start:at.End]
		if rendering, ok := b.value(t, item); ok {
			remember(at, rendering, repair.Inflected, repair.Preferred)
		}
	}
	for _, at := range t.items {
		if item := t.Text[at.Start:at.End]; initialisms.MatchString(item) && !b.tagged(t, at, "LOC") && !b.isFigure(item) {
			u.Add(at, repair.Opaque, item)
		}
	}
	for _, at := range b.names(t) {
		rendering, kind := b.name(t, at)
		remember(at, rendering, kind, kind)
	}
}

// initialisms matches an item such as NYSE or RDS.A, which a model could only guess at.
var initialisms = regexp.MustCompile(`^[A-Z]{2,5}(?:\.[A-Z])?$`)

// value asks the glossary. Where nothing shows the subject's gender, it takes the generic masculine.
func (b *Briefer) value(t Text, text string) (string, bool) {
	return b.glossary.ValueFor(t.Table.Category, t.Key, text, t.Table.female)
}

// findItems gives each item of a list that has words, or the text's one.
func findItems(text string, from langs.Language) (spans []linearize.Span) {
	start := 0
	for _, piece := range source.Split(text, from, true) {
		if item := strings.TrimSpace(piece); linearize.Translatable(item) {
			at := start + strings.Index(piece, item)
			spans = append(spans, linearize.Span{Start: at, End: at + len(item)})
		}
		start += len(piece)
	}
	return spans
}

// mostTermWords keeps terms to what a hypothesis can take over as it stands.
const mostTermWords = 3

// Settle takes note of how a value came out, for the hypotheses that repeat it.
func (b *Briefer) Settle(t Text, u repair.Unit, translation string) {
	if t.Kind == dataset.Value && len(u.Terms) == 0 && len(strings.Fields(t.Text)) <= mostTermWords && !strings.ContainsAny(t.Text, "0123456789,(") {
		b.of(t.Table).add(term{t.Text, translation, repair.Preferred})
	}
}
