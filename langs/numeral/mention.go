package numeral

import (
	"slices"
	"strconv"
	"strings"
)

// A mention is one number or month in a passage.
type mention struct {
	first, end int      // its tokens
	values     []string // keys of what it may mean
	pieces     []string // what it means if it is really several numbers
	hints      []string // what another language may add in saying it: the century of a decade
	amount     float64
	scale      float64 // the last scale word's
	figure     bool
	month      bool
	sure       bool // it is surely a number, so a translation must have it
	band       bool
	implied    bool // it is only guessed from a word's form
	unit       string
	shared     string  // the unit at the end of the range that it opens
	inches     float64 // of the height that it is a part of
}

func (m *mention) also(value float64) { m.values = append(m.values, keyOf(value)) }

func monthKey(month int) string { return "month " + strconv.Itoa(month) }

func (p *passage) mentions() []mention {
	var all []mention
	for i := 0; i < len(p.tokens); i++ {
		t := p.tokens[i]
		if t.month > 0 {
			all = append(all, p.monthAt(i))
		}
		switch {
		case t.kind == figure || t.is(isNumber) || t.is(isScale) && t.is(isSure):
			m := p.numberAt(i)
			p.readContext(&m)
			all, i = append(all, m), m.end-1
		case t.is(isCentury):
			all = append(all, mention{first: i, end: i + 1, values: []string{"100"}})
		case t.kind == word:
			if value := p.implied(t.text); value > 0 {
				all = append(all, mention{first: i, end: i + 1, values: []string{strconv.Itoa(value)}, implied: true})
			}
		}
	}
	for i := 1; i < len(all); i++ {
		p.readRange(&all[i-1], &all[i])
		p.readHeight(&all[i-1], &all[i])
	}
	return all
}

// monthAt is sure of a month only beside a figure or after "in", as May is also a name.
func (p *passage) monthAt(i int) mention {
	t, before, after := p.at(i), p.at(i-1), p.at(i+1)
	dated := before.kind == figure || after.kind == figure || before.text == "." && p.at(i-2).kind == figure && len(p.at(i-2).text) <= 2
	sure := t.is(isSure) && p.spelledAsMonth(t) && (dated || before.is(isWhen) && !after.capital() && !after.is(isBand))
	return mention{first: i, end: i + 1, values: []string{monthKey(t.month)}, hints: []string{strconv.Itoa(t.month)}, month: true, sure: sure && !t.is(isNumber) && !p.has("unspaced")}
}

// spelledAsMonth tells May from may.
func (p *passage) spelledAsMonth(t token) bool {
	names := p.patterns["months"]
	return t.month > 0 && (t.capital() || names == nil || !token{text: names[0]}.capital())
}

// implied is the value of a Roman numeral, or 2 for a word that may be in the dual.
func (p *passage) implied(text string) int {
	if len(p.duals) > 0 {
		bare := strings.Map(func(r rune) rune {
			if r = fold(r); r == 0 {
				return -1
			}
			return r
		}, text)
		if slices.ContainsFunc(p.duals, func(ending string) bool { return strings.HasSuffix(bare, ending) }) {
			return 2
		}
	}
	numeral := strings.TrimRight(text, "eèmrᵉ")
	if numeral != text && strings.Trim(numeral, "ivx") == "" {
		numeral = strings.ToUpper(numeral)
	}
	total, last := 0, 0
	for _, r := range numeral {
		value := [...]int{0, 1, 5, 10, 50}[strings.IndexRune("IVXL", r)+1]
		if value == 0 {
			return 0
		}
		if total += value; last < value {
			total -= 2 * last
		}
		last = value
	}
	return total
}
