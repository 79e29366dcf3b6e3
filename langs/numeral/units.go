package numeral

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// mayBeSame allows for what languages leave out or say in more words than a list has: the
// hour of a speed, the scale of a degree, and "ago".
func mayBeSame(a, b string) bool {
	a, b = strings.TrimSuffix(a, "-per-hour"), strings.TrimSuffix(b, "-per-hour")
	vague := func(a, b string) bool {
		return a == "" || a == "years-ago" || a == "degree" && (b == "celsius" || b == "fahrenheit")
	}
	return a == b || vague(a, b) || vague(b, a)
}

// A measure is an amount in a unit.
type measure struct {
	amount float64
	unit   string
}

// factors gives what one of each customary unit is in metric ones.
var factors = map[string][]measure{
	"inch":          {{2.54, "centimeter"}, {25.4, "millimeter"}, {0.0254, "meter"}},
	"foot":          {{0.3048, "meter"}, {30.48, "centimeter"}},
	"yard":          {{0.9144, "meter"}},
	"mile":          {{1.609344, "kilometer"}},
	"mile-per-hour": {{1.609344, "kilometer-per-hour"}},
	"acre":          {{0.404686, "hectare"}},
	"square-foot":   {{0.092903, "square-meter"}},
	"square-mile":   {{2.589988, "square-kilometer"}},
	"pound":         {{0.453592, "kilogram"}},
}

// readHeight joins feet and inches: 6-foot-6, 5 ft 2 in.
func (p *passage) readHeight(a, b *mention) {
	unit, _ := p.unitAt(a.end)
	adjacent := b.first == unit+1 || b.first == unit+2 && p.at(unit+1).text == "-"
	if a.unit == "foot" && adjacent && b.figure && b.amount < 12 && (b.unit == "" || b.unit == "inch") {
		a.inches = 12*a.amount + b.amount
		b.inches = a.inches
	}
}

// metric gives an amount in metric units, or nil if it has no customary unit. A number in
// words has none, as Digits could not hold it to its own.
func (p *passage) metric(m mention) []measure {
	unit := cmp.Or(m.unit, m.shared)
	switch {
	case !m.figure && m.sure || p.at(m.first-1).is(isCurrency):
		return nil
	case m.inches > 0:
		unit, m.amount = "inch", m.inches
	case unit == "fahrenheit" || unit == "degree" || m.band: // a temperature, or a difference of two
		return []measure{{(m.amount - 32) / 1.8, "celsius"}, {m.amount / 1.8, "celsius"}}
	}
	measures := slices.Clone(factors[unit])
	for i := range measures {
		measures[i].amount *= m.amount
	}
	return measures
}

const (
	// rounding is how far people round a converted figure.
	rounding = 0.1
	// longProse is the tokens from which a text may do without one of two equal measures.
	longProse = 24
	// mostMeasures bounds the figures that a conversion is sought among, to keep time linear.
	mostMeasures = 64
)

// conversions finds the customary measures of a that b has in metric units. It gives the
// mentions of each by their first token.
func conversions(a, b *account) (customary, metric map[int]bool) {
	var candidates []mention
	for _, m := range b.all {
		measured := m.unit != "" && m.unit != "years-ago" || m.shared != ""
		if measured && len(candidates) < mostMeasures && (len(a.tokens) >= longProse || !a.says(m, b)) {
			candidates = append(candidates, m)
		}
	}
	customary, metric = map[int]bool{}, map[int]bool{}
	for _, m := range a.all {
		for _, want := range a.metric(m) {
			for _, got := range candidates {
				// A small figure may be rounded to a whole or a half.
				off := math.Abs(got.amount - want.amount)
				near := off <= rounding*math.Abs(want.amount) || want.amount > 1 && (math.Mod(got.amount, 1) == 0 && off < 0.6 || math.Mod(got.amount, 0.5) == 0 && off < 0.25)
				if near && mayBeSame(want.unit, cmp.Or(got.unit, got.shared)) {
					customary[m.first], metric[got.first] = true, true
				}
			}
		}
	}
	return customary, metric
}

// convertible tells whether a unit is on either side of a conversion.
func convertible(unit string) bool {
	for customary, measures := range factors {
		if unit == customary || slices.ContainsFunc(measures, func(m measure) bool { return m.unit == unit }) {
			return true
		}
	}
	return unit == "degree" || unit == "celsius" || unit == "fahrenheit"
}
