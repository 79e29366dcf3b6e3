package numeral

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"xinfotabs/langs"
)

// An account is all that a passage says of numbers.
type account struct {
	*passage
	all    []mention
	values map[string]map[string]bool // the units that each value comes with
	loose  map[string]bool            // values and pieces
	hints  map[string]bool
	roles  role
}

func newAccount(text string, language langs.Language) *account {
	p := localeOf(language).scan(text)
	a := &account{p, p.mentions(), map[string]map[string]bool{}, map[string]bool{}, map[string]bool{}, 0}
	for _, m := range a.all {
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
	for _, t := range p.tokens {
		a.roles |= t.roles
	}
	return a
}

func (a *account) says(m mention) bool {
	said := func(key string) bool { return a.loose[key] || a.hints[key] }
	return slices.ContainsFunc(m.values, said) || len(m.pieces) > 0 && !slices.ContainsFunc(m.pieces, func(key string) bool { return !said(key) })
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
func Compare(source, translation string, from, to langs.Language) []string {
	s, t := newAccount(source, from), newAccount(translation, to)
	var reasons, lost, invented []string
	var unlisted []string // lost, unless spelled in words that the language has no list of
	for _, m := range s.all {
		switch {
		case !m.sure && !m.band && (m.amount != 1 || s.boundOf(m).kind == none):
		case t.says(m):
			reasons = append(reasons, s.differences(m, t)...)
		case !m.sure:
		case !t.listed && m.mayBeSpelled():
			unlisted = append(unlisted, s.quote(m))
		default:
			lost = append(lost, s.quote(m))
		}
	}
	for _, m := range t.all {
		if m.sure && (m.figure || m.month) && !s.says(m) && (s.listed || !m.mayBeSpelled() || lost != nil) && (m.amount != 1 || lost != nil) {
			invented = append(invented, t.quote(m))
		}
	}
	if invented != nil {
		lost = append(lost, unlisted...)
	}
	if len(lost) == 1 && len(invented) == 1 {
		reasons = append(reasons, fmt.Sprintf("“%s” became “%s”", lost[0], invented[0]))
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
	if units := t.values[m.values[0]]; m.unit != "" && len(units) > 0 && !units[""] && !units[m.unit] && m.unit != "years-ago" && !units["years-ago"] {
		reasons = append(reasons, fmt.Sprintf("“%s” has another unit or currency", a.quote(m)))
	}
	if !t.listed {
		return reasons
	}
	if m.band && a.at(m.first-1).kind == word && !a.at(m.first-1).capital() && t.roles&(isBand|isCentury) == 0 && !t.loose[keyOf(m.amount+9)] {
		reasons = append(reasons, fmt.Sprintf("“%s” is no longer a span of years", a.quote(m)))
	}
	bound := a.boundOf(m)
	if direction := bound.roles & bounds; direction != 0 && t.roles&direction == 0 {
		fate := "is no longer a limit"
		if t.roles&opposites[direction] != 0 {
			fate = "is reversed or lost"
		}
		reasons = append(reasons, fmt.Sprintf("“%s %s” %s", bound.text, a.quote(m), fate))
	}
	return reasons
}

// myriads are scale words that regroup a figure's digits: 8,800,000 is 880万 or 88 लाख.
var myriads = []string{"万", "萬", "亿", "만", "억", "लाख", "करोड़"}

// Digits is stricter than Compare in one way: it tells whether every figure of three or more
// digits is still there in digits, in any script and with any marks. So 100 may not become
// "hundred", nor 2,000,000 "2 million". Decades may take any form.
func Digits(source, translation string) bool {
	kept := strings.Join(digitRuns(translation), "")
	regrouped := slices.ContainsFunc(myriads, func(word string) bool { return strings.Contains(translation, word) })
	for rest := ascii(source); ; {
		rest = strings.TrimLeftFunc(rest, func(r rune) bool { return !unicode.IsDigit(r) })
		if rest == "" {
			return true
		}
		var digits strings.Builder
		for next, size := rest, digitsLength(rest); ; {
			digits.WriteString(next[:size])
			if rest = next[size:]; rest == "" || !strings.ContainsRune(",.' ", rune(rest[0])) {
				break
			}
			next = strings.TrimPrefix(rest[1:], " ")
			if size = digitsLength(next); size != 3 {
				break
			}
		}
		run := digits.String()
		decade := len(run) == 4 && run[3] == '0' && strings.HasPrefix(strings.TrimPrefix(rest, "'"), "s")
		if len(run) >= 3 && !decade && !regrouped && !strings.Contains(kept, run) {
			return false
		}
	}
}
