package numeral

import (
	"fmt"
	"maps"
	"slices"

	"xinfotabs/langs"
)

// An account is all that a passage says of numbers.
type account struct {
	*passage
	all    []mention
	values map[string]map[string]bool // the units that each value comes with
	loose  map[string]bool            // values and pieces
	hints  map[string]bool
	texts  map[string]bool  // each token as written, and whether it is a fixed figure
	units  map[string]bool  // of all tokens
	across map[float64]bool // the amounts after an isAcross
	fixed  []bool
	roles  role
}

func newAccount(text string, language langs.Language) *account {
	p := localeOf(language).scan(text)
	a := &account{
		passage: p, all: p.mentions(), fixed: p.fixedFigures(),
		values: map[string]map[string]bool{}, loose: map[string]bool{}, hints: map[string]bool{}, texts: map[string]bool{},
		units: map[string]bool{}, across: map[float64]bool{},
	}
	for _, m := range a.all {
		if p.at(m.first - 1).is(isAcross) {
			a.across[m.amount] = true
		}
		if m.implied {
			a.hints[m.values[0]] = true
			continue
		}
		if p.at(m.first-1).is(isPart) && !m.month && m.amount < 100 {
			a.roles |= isBand
		}
		for _, value := range m.values {
			if a.values[value] == nil {
				a.values[value] = map[string]bool{}
			}
			a.values[value][m.unit], a.loose[value] = true, true
		}
		for _, piece := range m.pieces {
			a.loose[piece] = true
		}
		for _, hint := range m.hints {
			a.hints[hint] = true
		}
	}
	for i, t := range p.tokens {
		if !t.is(isEnding) || t.glued || p.at(i-1).kind == figure {
			a.roles |= t.roles
		}
		if t.unit != "" {
			a.units[t.unit] = true
		}
		if t.kind == figure || t.capital() {
			a.texts[t.text] = a.texts[t.text] || a.fixed[i]
		}
	}
	return a
}

// says tells whether the account has a mention of another.
func (a *account) says(m mention, other *account) bool {
	// A coordinate or a code is copied whatever its marks would mean, and so is a name: Four Corners.
	t := other.at(m.first)
	if fixed, copied := a.texts[t.text]; copied && m.end == m.first+1 && (fixed || other.fixed[m.first] || t.is(isNumber) && m.first > 0) {
		return true
	}
	said := func(key string) bool { return a.loose[key] || a.hints[key] }
	// Hints are too cheap to make up a number in words: any dual and a ten are not two decades.
	lacks := func(key string) bool { return !a.loose[key] && (!m.figure || !a.hints[key]) }
	return slices.ContainsFunc(m.values, said) || len(m.pieces) > 0 && !slices.ContainsFunc(m.pieces, lacks)
}

// quote is a mention as it was written, with its currency sign or suffix.
func (a *account) quote(m mention) string {
	if a.at(m.first - 1).is(isCurrency) {
		m.first--
	}
	if i, ok := a.unitAt(m.end); ok && m.unit != "" || a.at(i).is(isBand) && a.at(i).glued {
		m.end = i + 1
	}
	return a.span(m.first, m.end)
}

// Compare gives each difference in value between a text and its translation, as a reason that
// a person can read: a number or month that is lost, changed or invented, a unit or currency
// that changed, and a bound that is lost or reversed. It is nil if there is none.
// A figure that is rightly converted to or from metric units keeps its value.
func Compare(source, translation string, from, to langs.Language) []string {
	s, t := newAccount(source, from), newAccount(translation, to)
	var reasons, lost, invented []string
	var unlisted []string // lost, unless spelled in words that the language has no list of
	fromCustomary, toMetric := conversions(s, t)
	toCustomary, fromMetric := conversions(t, s)
	for _, m := range s.all {
		switch {
		case !m.sure && !m.band && (m.amount != 1 || m.unit == "" && !s.at(m.first).is(isSure) || s.boundOf(m).kind == none):
		case t.says(m, s):
			reasons = append(reasons, s.differences(m, t)...)
		case fromCustomary[m.first], fromMetric[m.first]:
			reasons = append(reasons, s.lostBound(m, t)...)
		case !m.sure:
		case !t.listed && m.mayBeSpelled():
			unlisted = append(unlisted, s.quote(m))
		default:
			lost = append(lost, s.quote(m))
		}
	}
	for _, m := range t.all {
		if m.sure && (m.figure || m.month) && !s.says(m, t) && !toMetric[m.first] && !toCustomary[m.first] && (s.listed || !m.mayBeSpelled() || lost != nil) && (m.amount != 1 || lost != nil) {
			invented = append(invented, t.quote(m))
		}
	}
	if invented != nil {
		lost = append(lost, unlisted...)
	}
	if len(lost) == 1 && len(invented) == 1 {
		reason := fmt.Sprintf("“%s” became “%s”", lost[0], invented[0])
		if lost[0] == invented[0] {
			reason = fmt.Sprintf("“%s” is another amount in %s", lost[0], to.Name())
		}
		reasons = append(reasons, reason)
		lost, invented = nil, nil
	}
	for _, text := range lost {
		reasons = append(reasons, fmt.Sprintf("“%s” is missing or changed", text))
	}
	for _, text := range invented {
		reasons = append(reasons, fmt.Sprintf("“%s” is not in the source", text))
	}
	return slices.Compact(reasons)
}

func (m mention) mayBeSpelled() bool { return !m.figure || m.amount <= 20 || m.band || m.scale > 0 }

var opposites = map[role]role{isOver: isUnder, isUnder: isOver, isBefore: isAfter, isAfter: isBefore}

// differences compares what surrounds a value that the translation t has.
func (a *account) differences(m mention, t *account) (reasons []string) {
	units := slices.Collect(maps.Keys(t.values[m.values[0]]))
	if units != nil && !slices.ContainsFunc(units, func(unit string) bool { return mayBeSame(m.unit, unit) }) {
		reasons = append(reasons, fmt.Sprintf("“%s” has another unit or currency", a.quote(m)))
	}
	if !t.listed {
		return reasons
	}
	if a.at(m.first-1).is(isCurrency) && t.roles&isCurrency == 0 && !t.units[m.unit] {
		reasons = append(reasons, fmt.Sprintf("“%s” has lost its currency", a.quote(m)))
	}
	if m.band && a.at(m.first-1).kind == word && !a.at(m.first-1).capital() && t.roles&(isBand|isCentury) == 0 && !t.loose[keyOf(m.amount+9)] {
		reasons = append(reasons, fmt.Sprintf("“%s” is no longer a span of years", a.quote(m)))
	}
	return append(reasons, a.lostBound(m, t)...)
}

func (a *account) lostBound(m mention, t *account) (reasons []string) {
	bound := a.boundOf(m)
	if mayMeanDuring(bound, m) && t.across[m.amount] {
		return nil
	}
	if direction := bound.roles & bounds; t.listed && direction != 0 && t.roles&direction == 0 {
		fate := "is no longer a limit"
		if t.roles&opposites[direction] != 0 {
			fate = "is reversed or lost"
		}
		reasons = append(reasons, fmt.Sprintf("“%s %s” %s", bound.text, a.quote(m), fate))
	}
	return reasons
}
