package desk

import (
	"cmp"
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/journal"
	"xinfotabs/quality"
	"xinfotabs/quality/risk"
)

// A Filter chooses rows. An empty field chooses all.
type Filter struct {
	lang, split, kind, category, flag, cause, text, search, score string
	status                                                        state
	low, high                                                     float64
}

// ParseFilter reads a filter from the query of the page's address. It takes every language's open
// rows unless the query says otherwise.
func ParseFilter(query url.Values) (Filter, error) {
	f := Filter{low: math.Inf(-1), high: math.Inf(1)}
	var status, low, high, ignored string
	fields := map[string]*string{
		"lang": &f.lang, "split": &f.split, "kind": &f.kind, "category": &f.category, "flag": &f.flag, "cause": &f.cause, "text": &f.text,
		"q": &f.search, "score": &f.score, "status": &status, "min": &low, "max": &high,
		"view": &ignored, "group": &ignored, "id": &ignored, "in": &ignored, "after": &ignored,
	}
	for name := range query {
		if fields[name] == nil {
			return f, journal.Refuse("there is no filter %q: use lang, split, kind, category, flag, status, score, min, max, cause, text or q", name)
		}
		*fields[name] = strings.TrimSpace(query.Get(name))
	}
	f.lang, f.score = cmp.Or(f.lang, everyLanguage), cmp.Or(f.score, risk.Name)
	if f.status = states[cmp.Or(status, "open")]; f.status == 0 && status != "all" {
		return f, journal.Refuse("there is no status %q: use all or one of %v", status, slices.Sorted(maps.Keys(states)))
	}
	if f.score != risk.Name && !slices.Contains(quality.Names(), f.score) {
		return f, journal.Refuse("there is no score %q: use risk or one of %v", f.score, quality.Names())
	}
	if kinds := []dataset.Kind{dataset.Title, dataset.Key, dataset.Value, dataset.Hypothesis}; f.kind != "" && !slices.Contains(kinds, dataset.Kind(f.kind)) {
		return f, journal.Refuse("there is no kind %q: use one of %v", f.kind, kinds)
	}
	for bound, text := range map[*float64]string{&f.low: low, &f.high: high} {
		if value, err := strconv.ParseFloat(text, 64); err == nil {
			*bound = value
		} else if text != "" {
			return f, journal.Refuse("%q is not a number: give min and max as in 0.5", text)
		}
	}
	return f, nil
}

// each visits the rows that the filter chooses, a language at a time and in the order of rank.
func (f Filter) each(languages []*language, visit func(row, *card)) {
	if len(languages) == 0 {
		return
	}
	search, ranged := fold(f.search), !math.IsInf(f.low, -1) || !math.IsInf(f.high, 1)
	places, score := f.judgePlaces(languages[0].source, search), slices.Index(quality.Names(), f.score)
	for _, l := range languages {
		for rank := range l.cards {
			c := &l.cards[rank]
			switch {
			case places[c.place] == unfit, f.status != 0 && c.states&f.status == 0:
			case f.cause != "" && c.cause != f.cause, f.flag != "" && !slices.Contains(c.flags, f.flag):
			case ranged && !f.inRange(c, score):
			case places[c.place] == found || strings.Contains(c.folded, search):
				visit(row{l, int32(rank)}, c)
			}
		}
	}
}

// inRange takes a score's index, or -1 for the risk.
func (f Filter) inRange(c *card, score int) bool {
	value := c.risk
	if score >= 0 {
		value = c.scores[score]
	}
	return value >= f.low && value <= f.high
}

// A place is unfit, or fit if its translation has what is searched for, or found already.
const (
	unfit = iota
	fit
	found
)

// judgePlaces does once what would be the same in every language.
func (f Filter) judgePlaces(source *language, search string) []uint8 {
	verdicts, twins := make([]uint8, len(source.all)), source.byText[f.text]
	for i := range source.all {
		switch p := &source.all[i]; {
		case f.kind != "" && string(p.Kind) != f.kind, f.category != "" && p.category != f.category:
		case f.split != "" && !slices.Contains(p.splits, f.split), f.text != "" && (twins == nil || p.first != twins[0]):
		case search == "" || p.ID == f.search || p.TableID == f.search || strings.Contains(source.cards[source.rankOf[i]].folded, search):
			verdicts[i] = found
		default:
			verdicts[i] = fit
		}
	}
	return verdicts
}
