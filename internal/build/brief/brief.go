package brief

import (
	"sync"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/dataset"
	"xinfotabs/langs"
	"xinfotabs/langs/glossary"
	"xinfotabs/langs/words"
	"xinfotabs/linearize"
	"xinfotabs/linearize/source"
)

// A Briefer makes the units of one target language. A table's values come before its hypotheses.
type Briefer struct {
	from, to langs.Language
	glossary *glossary.Glossary
	words    *words.Lists
	// entities is indexed by text.
	entities map[string][]linearize.Entity
	// transliterates is set if names are written in the target's own script.
	transliterates bool

	// rendered holds what a model made of names and titles.
	rendered map[asking]string
	// tables maps a *Table to its *settled.
	tables sync.Map
}

// New gives a Briefer that has settled nothing yet.
func New(from, to langs.Language, options Options, entities map[string][]linearize.Entity) *Briefer {
	b := &Briefer{
		from: from, to: to, glossary: glossary.Builtin(from, to), words: words.For(from), entities: entities,
		transliterates: options.Names != KeepNames && from.Script() != to.Script(),
		rendered:       map[asking]string{},
	}
	if options.Glossary != nil {
		b.glossary = b.glossary.With(options.Glossary.File)
	}
	return b
}

// Glossary is the user's over the built-in one.
func (b *Briefer) Glossary() *glossary.Glossary { return b.glossary }

// Units gives the Unit of each text, on all cores. A table's values must stand together.
func (b *Briefer) Units(texts []Text) []repair.Unit {
	units := make([]repair.Unit, len(texts))
	iter.ForEachIdx(texts, func(first int, t *Text) {
		if first > 0 && texts[first-1].Table == t.Table {
			return
		}
		for i := first; i < len(texts) && texts[i].Table == t.Table; i++ {
			units[i] = b.Unit(texts[i])
		}
	})
	return units
}

// Unit gives a text with its terms, and no Prefix.
func (b *Briefer) Unit(t Text) repair.Unit {
	u := repair.Unit{Text: t.Text}
	whole := linearize.Span{End: len(t.Text)}
	switch {
	case t.Copy:
		u.Add(whole, repair.Opaque, t.Text)
		return u
	case t.prose():
		b.addHypothesisTerms(&u, t)
	case t.Kind == dataset.Title:
		u.Add(whole, repair.Exact, b.of(t.Table).title())
		return u
	case t.Kind == dataset.Key:
		u.Frame = linearize.Frame{t.Topic}
		if renderings := b.glossary.Key(t.Table.Category, t.Text); renderings != nil {
			u.Add(whole, repair.Exact, renderings[0])
		}
		b.addOpaque(&u)
	default:
		u.Frame = linearize.Frame{t.Topic, t.Key}
		b.addValueTerms(&u, t)
	}
	return u
}

func (b *Briefer) addOpaque(u *repair.Unit) {
	for _, at := range source.Opaque(u.Text, b.from) {
		u.Add(at, repair.Opaque, u.Text[at.Start:at.End])
	}
}
