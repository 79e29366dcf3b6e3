package numeral

import (
	"math"
	"slices"
	"strings"
)

// readContext adds what the tokens around a number say of it.
func (p *passage) readContext(m *mention) {
	before, after := p.at(m.first-1), p.at(m.end)
	if before.is(isCurrency) {
		m.unit = before.unit
	} else if i, ok := p.unitAt(m.end); ok {
		m.unit = p.at(i).unit
	}
	if after.is(isScale) && !after.is(isSure) { // 5m is metres or millions
		m.also(m.amount * after.scale)
		m.unit = ""
	}
	// Two centuries are 200 years, but the 16th is not the 1600s.
	if m.amount < 10 && (after.is(isCentury) || p.at(m.end+1).is(isCentury) && after.isDash()) {
		m.also(m.amount * 100)
	}
	if m.amount != math.Trunc(m.amount) || m.scale > 10 {
		if after.is(isPM) && len(m.pieces) > 0 {
			m.hints = append(m.hints, keyOf(math.Trunc(m.amount)+12))
			m.also(m.amount + 12)
			m.pieces = m.pieces[1:]
		}
		return
	}
	n := int(m.amount)
	linked := func(mark, other token) bool {
		return other.kind == figure && mark.kind == sign && strings.Contains("-/.", mark.text)
	}
	switch {
	case n < 1 || n > 12:
	case after.is(isMonthMark):
		m.values = append(m.values, monthKey(n))
	case linked(before, p.at(m.first-2)) || linked(after, p.at(m.end+1)):
		m.hints = append(m.hints, monthKey(n))
	}
	switch clock := after.text == ":" && p.at(m.end+1).kind == figure; {
	case n <= 12 && (after.is(isPM) || clock && p.at(m.end+2).is(isPM)):
		m.also(m.amount + 12)
	case n == 12 && (after.is(isAM) || clock):
		m.also(0)
	case n > 12 && n <= 24 && clock:
		m.also(m.amount - 12)
	}
	if n >= 10 && n%10 == 0 && n < 2100 {
		p.readBand(m, n)
	}
	// Languages count these spans in different units.
	switch {
	case m.unit == "week":
		m.hints = append(m.hints, keyOf(m.amount*7), keyOf(m.amount*7+1))
	case m.unit == "month" && n%6 == 0:
		m.also(m.amount / 12)
	}
}

// readBand reads a decade, an age band, or a century written as its first year.
func (p *passage) readBand(m *mention, n int) {
	suffix := p.at(m.end)
	m.band = p.at(m.end-1).is(isBand) && !p.at(m.end-1).is(isScale) || suffix.is(isBand) && suffix.glued && m.figure && !p.has("unspaced")
	near := m.band
	for i := m.first - 2; i <= m.end+1; i++ {
		near = near || p.at(i).is(isBand)
	}
	switch {
	case !near:
	case n < 100:
		m.also(float64(1900 + n))
		m.hints = append(m.hints, "20", keyOf(m.amount+4), keyOf(m.amount+6), keyOf(m.amount+9))
	case n%100 == 0:
		m.also(float64(n/100 + 1))
	default:
		m.also(float64(n % 100))
		m.hints = append(m.hints, keyOf(float64(n/100+1)))
	}
}

// readRange lets the ends of a range share what is written once: 10–15 million, 2017–18.
func (p *passage) readRange(a, b *mention) {
	link := p.at(a.end)
	if gap := b.first - a.end; gap > 2 || gap == 2 && !p.at(a.end+1).is(isCurrency) || !link.isDash() && !link.is(isTo) && link.text != "/" {
		return
	}
	if a.unit == "" && b.unit != "" {
		a.shared = b.unit
	}
	if b.scale > 0 && a.scale == 0 {
		a.also(a.amount * b.scale)
	}
	if a.figure && a.amount > 1000 && a.amount < 2100 && b.figure && len(p.at(b.first).text) == 2 {
		year := math.Trunc(a.amount/100)*100 + b.amount
		if year < a.amount {
			year += 100
		}
		b.also(year)
	}
}

// unitAt finds a unit at token i, or after a hyphen there.
func (p *passage) unitAt(i int) (int, bool) {
	if p.at(i).text == "-" && p.at(i).glued && p.at(i+1).glued {
		i++
	}
	t, next := p.at(i), p.at(i+1)
	switch {
	case t.is(isCurrency):
		return i, next.kind != figure
	case t.is(isSymbol) && t.is(isFiller): // "in" is inches only if nothing follows
		return i, next.kind != figure && (next.kind != word || next.text == "x") && !next.is(isCurrency)
	}
	return i, t.unit != "" || t.is(isSymbol)
}

// isVersion tells whether the figure at i names a release or a section.
func (p *passage) isVersion(i int) bool {
	after := p.at(i + 2)
	return p.at(i-1).is(isVersion) || p.at(i+1).text == "." && p.at(i+1).glued && after.glued && strings.EqualFold(after.text, "x")
}

// boundOf is the word before a mention that makes it a limit, with its roles.
func (p *passage) boundOf(m mention) token {
	i := m.first - 1
	for range 3 {
		if t := p.at(i); t.is(isCurrency) || t.is(isFiller) && !t.is(isSymbol) {
			i--
		}
	}
	t := p.at(i)
	if p.at(i-1).is(isSpread) && mayMeanDuring(t, m) {
		return token{sense: noSense}
	}
	dated := m.month || m.figure && m.unit == "" && m.amount >= 1000 && m.amount < 2100 || p.at(m.end).month > 0 || p.at(m.end+1).is(isCentury)
	if t.is(isSureBound) && (t.is(isOver|isUnder) && !dated || t.is(isBefore|isAfter) && dated || t.is(isOver|isUnder) && strings.Contains(t.text, " ")) {
		return t
	}
	return token{sense: noSense}
}

func mayMeanDuring(bound token, m mention) bool {
	return strings.EqualFold(bound.text, "over") && slices.Contains([]string{"year", "month", "week", "day", "hour"}, m.unit)
}
