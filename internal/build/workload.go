package build

import (
	"hash/maphash"
	"unicode/utf8"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/dataset"
	"xinfotabs/langs"
	"xinfotabs/linearize"
	"xinfotabs/translate"
)

// A workload counts distinct lines with their frames, before any names are tagged or repairs made.
type workload struct {
	segments, characters int
	// seen has each line's hash.
	seen map[uint64]bool
}

var lineSeed = maphash.MakeSeed()

func (w *workload) add(t *target, from langs.Language) {
	if w.segments += len(t.texts); w.seen == nil {
		w.seen = map[uint64]bool{}
	}
	briefer, translator := brief.New(from, t.To, t.terms, nil), repair.New(nil, translate.Search{}, from, t.To)
	// Hypotheses take over the terms of their tables' values.
	for _, hypotheses := range []bool{false, true} {
		units := briefer.Units(those(t.texts, func(text *brief.Text) bool { return (text.Kind == dataset.Hypothesis) == hypotheses }))
		lines := iter.Map(units, func(unit *repair.Unit) string {
			line := linearize.Line{Frame: unit.Frame, Text: unit.Text}.String()
			if w.seen[maphash.String(lineSeed, line)] || !translator.NeedsModel(*unit) {
				return ""
			}
			return line
		})
		for _, line := range lines {
			if hash := maphash.String(lineSeed, line); line != "" && !w.seen[hash] {
				w.seen[hash], w.characters = true, w.characters+utf8.RuneCountInString(line)
			}
		}
	}
}
