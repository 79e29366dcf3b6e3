package desk

import (
	"cmp"
	"slices"
	"strings"

	"xinfotabs/internal/journal"
)

// A Group is the rows that share a cause, or a source text.
type Group struct {
	// Name is the value for the filter of the grouping's name.
	Name  string `json:"name"`
	Count int    `json:"count"`
	Worst Line   `json:"worst"`
}

type tally struct {
	count int
	// weight sums the risks, so that a frequent fault goes before a lone one.
	weight float64
	worst  row
	risk   float64
}

func (t *tally) add(r row, c *card) {
	if t.count, t.weight = t.count+1, t.weight+c.risk; t.count == 1 || c.risk > t.risk {
		t.worst, t.risk = r, c.risk
	}
}

// Groups gives the weightiest groups by "text", or by "cause" with the worst first.
func (d *Desk) Groups(f Filter, by string) ([]Group, error) {
	if by != "cause" && by != "text" {
		return nil, journal.Refuse("cannot group by %q: use cause or text", by)
	}
	return with(d, f.lang, func(b *build, languages []*language) ([]Group, error) {
		var tallies []tally
		if by == "text" {
			tallies = make([]tally, len(b.all))
			firsts := make([]int32, len(b.all))
			for i := range b.all {
				firsts[i] = b.all[i].first
			}
			f.each(languages, func(r row, c *card) { tallies[firsts[c.place]].add(r, c) })
			tallies = slices.DeleteFunc(tallies, func(t tally) bool { return t.count < 2 || strings.TrimSpace(t.worst.place().Text) == "" })
			slices.SortFunc(tallies, func(a, b tally) int { return cmp.Compare(b.weight, a.weight) })
		} else {
			causes := map[string]int{}
			f.each(languages, func(r row, c *card) {
				at, ok := causes[c.cause]
				if !ok {
					at, causes[c.cause], tallies = len(tallies), len(tallies), append(tallies, tally{})
				}
				tallies[at].add(r, c)
			})
			slices.SortFunc(tallies, func(a, b tally) int { return cmp.Compare(b.weight/float64(b.count), a.weight/float64(a.count)) })
		}
		groups := []Group{}
		for _, t := range tallies[:min(len(tallies), pageSize)] {
			name := t.worst.cards[t.worst.rank].cause
			if by == "text" {
				name = strings.TrimSpace(t.worst.place().Text)
			}
			groups = append(groups, Group{name, t.count, t.worst.line()})
		}
		return groups, nil
	})
}
