package desk

import (
	"cmp"
	"slices"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/build/repair"
	"xinfotabs/langs"
	"xinfotabs/langs/glossary"
)

// A language is one translation's rows, as they stand.
type language struct {
	*build
	tag string
	to  langs.Language
	// source is the language of the dataset, which may be this one.
	source *language
	// rows is in the file's order, and cards runs from the worst of the machine's translations to the
	// best. rankOf gives the index in cards of each place, or -1 for one in a split that the language lacks.
	rows   []output.Segment
	cards  []card
	rankOf []int32
	// published holds the rows that were written with corrections, and unwritten tells which differ from the file now.
	published map[int32]output.Segment
	unwritten map[int32]bool
	progress  corrections.Progress
	flags     map[string]bool
	// applied is the part of the log that the rows have taken in.
	applied  []*corrections.Entry
	fresh    bool
	reviewer repair.Reviewer
	glossary *glossary.Glossary
	samples  map[Sample][]row
}

func (b *build) load(tag string) (*language, error) {
	rows, err := b.Published(tag)
	if err != nil {
		return nil, err
	}
	l := &language{
		build: b, tag: tag, to: langs.MustParse(tag), fresh: true,
		rows: rows, cards: make([]card, len(rows)), rankOf: slices.Repeat([]int32{-1}, len(b.all)),
		published: map[int32]output.Segment{}, unwritten: map[int32]bool{}, flags: map[string]bool{}, samples: map[Sample][]row{},
	}
	l.reviewer, l.glossary, l.source = repair.NewReviewer(b.Manifest.Source, l.to), glossary.Builtin(b.Manifest.Source, l.to), l
	if tag != b.tags[0] {
		if l.source, err = b.languages[b.tags[0]](); err != nil {
			return nil, err
		}
	}
	type ranked struct {
		risk float64
		at   int
	}
	order := make([]ranked, len(rows))
	for i := range rows {
		order[i] = ranked{machineRisk(&rows[i]), i}
	}
	slices.SortFunc(order, func(a, b ranked) int { return cmp.Or(cmp.Compare(b.risk, a.risk), a.at-b.at) })
	ranks := make([]int32, len(rows))
	for rank, o := range order {
		ranks[o.at] = int32(rank)
	}
	// The file's order is that of the rows in memory, and so much the quicker.
	for at, rank := range ranks {
		r, place := row{l, rank}, int32(at)
		if len(rows) != len(b.all) {
			place = b.byID[rows[at].ID]
		}
		b.all[place].share(&rows[at])
		l.cards[rank].at, l.cards[rank].place, l.rankOf[place] = int32(at), place, rank
		if l.progress.Count(&rows[at], 1); rows[at].Machine != nil {
			l.published[rank] = rows[at]
		}
		r.fillCard()
	}
	b.loaded.Store(tag, l)
	return l, nil
}
