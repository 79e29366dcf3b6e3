package brief

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/dataset"
	"xinfotabs/langs/numeral"
	"xinfotabs/linearize"
)

// names finds a text's names. A tagger sees little in a short cell, so there the key and the
// capitals tell too.
func (b *Briefer) names(t Text) []linearize.Span {
	entities := b.entities[t.Text]
	if t.Kind != dataset.Value {
		return linearize.Names(t.Text, entities)
	}
	entities = slices.Clone(entities)
	for _, at := range t.items {
		item := t.Text[at.Start:at.End]
		// A full stop after a whole word ends the cell, where that of Inc. or D.C. is the name's own.
		if word := item[strings.LastIndexByte(item, ' ')+1:]; len(word) > 5 && strings.IndexByte(word, '.') == len(word)-1 {
			at.End--
		}
		partly := b.tagged(t, at, "PER", "ORG") && !strings.ContainsFunc(item, unicode.IsDigit)
		if (b.glossary.HoldsNames(t.Key) || partly) && b.inTitleCase(item) && !b.isFigure(item) {
			entities = append(entities, linearize.Entity{Span: at, Label: "ORG"})
		}
	}
	return linearize.Names(t.Text, entities)
}

func (b *Briefer) inTitleCase(text string) bool {
	fields := strings.Fields(text)
	lower := func(word string) bool { return word == strings.ToLower(word) && linearize.Translatable(word) }
	return !lower(fields[0]) && !lower(fields[len(fields)-1]) &&
		!slices.ContainsFunc(fields, func(word string) bool { return lower(word) && !b.words.Minor.Has(word) })
}

func (b *Briefer) isFigure(text string) bool {
	_, ok := numeral.Write(text, b.from, b.from)
	return ok
}

// tagged tells whether the tagger gave any of the labels to a part of a span.
func (b *Briefer) tagged(t Text, at linearize.Span, labels ...string) bool {
	return slices.ContainsFunc(b.entities[t.Text], func(e linearize.Entity) bool {
		return slices.Contains(labels, e.Label) && e.Start < at.End && at.Start < e.End
	})
}

// name gives a name's one rendering: the glossary's, its transliteration, or itself.
func (b *Briefer) name(t Text, at linearize.Span) (string, repair.Kind) {
	name := t.Text[at.Start:at.End]
	rendering, ok := b.value(t, name)
	if !ok {
		rendering, ok = b.place(t, at)
	}
	if !ok {
		rendering = b.transliterated(name)
	}
	return rendering, kindOf(name, rendering)
}

func (b *Briefer) place(t Text, at linearize.Span) (string, bool) {
	if !b.tagged(t, at, "LOC") || b.tagged(t, at, "PER", "ORG") || b.glossary.HoldsNames(t.Key) && at == (linearize.Span{End: len(t.Text)}) {
		return "", false
	}
	return b.glossary.Place(t.Table.Category, t.Text[at.Start:at.End])
}

func (b *Briefer) transliterated(name string) string {
	if !b.transliterates {
		return name
	}
	return cmp.Or(b.rendered[asking{text: name, kind: repair.Free}], name)
}

// kindOf lets grammar inflect a name once that is in the target's own words.
func kindOf(name, rendering string) repair.Kind {
	if rendering == name {
		return repair.Exact
	}
	return repair.Inflected
}
