package numeral

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"xinfotabs/langs"
)

// Clarify rewords the numbers that models tend to shift: "the mid 1600s" becomes "the mid 17th
// century", and "in his 50's" becomes "between the ages of 50 and 59". Only English has rules.
func Clarify(text string, from langs.Language) string {
	if from.Base() != langs.English {
		return text
	}
	p := localeOf(from).scan(text)
	mentions := p.mentions()
	// Beside the 1910s, the 1900s are a decade.
	decades := slices.ContainsFunc(mentions, func(m mention) bool { return m.band && m.amount > 1000 && int(m.amount)%100 != 0 })
	var edits []edit
	for _, m := range mentions {
		after := p.at(m.end)
		switch {
		case m.band:
			if e, ok := p.clarifyBand(m, decades); ok {
				edits = append(edits, e)
			}
		case m.figure && m.end == m.first+2 && p.at(m.first-1).is(isCurrency) && len(p.at(m.first+1).text) <= 2 && !after.is(isScale):
			if name, ok := p.fill(fmt.Sprintf("power %d", len(keyOf(m.scale))-1), p.at(m.first).text, decimal{}); ok {
				edits = append(edits, edit{m.first, m.end, name})
			}
		case p.isOneOf(m.end-1, "decades") && m.sure && m.amount < 100 && strings.HasSuffix(p.at(m.first-1).text, " than"):
			edits = append(edits, edit{m.first, m.end, keyOf(m.amount) + " years"})
		case m.unit != "" && m.sure:
			edits = append(edits, p.clarifyMeasure(m)...)
		}
	}
	return p.apply(edits)
}

func (p *passage) isOneOf(i int, words ...string) bool {
	return slices.Contains(words, strings.ToLower(p.at(i).text))
}

// clarifyMeasure keeps a model from reversing a bound, or from swapping feet for metres in an
// amount that could not otherwise be written for it.
func (p *passage) clarifyMeasure(m mention) (edits []edit) {
	switch bound := p.boundOf(m); {
	case bound.kind == none || bound.start != p.at(m.first-1).start:
	case bound.text == "under":
		edits = append(edits, edit{m.first - 1, m.first, "less than"})
	case bound.text == "over" && p.at(m.first-2).text == "just":
		edits = append(edits, edit{m.first - 2, m.first, "slightly more than"})
	}
	if _, customary := factors[m.unit]; customary && !m.figure && m.amount > 1 && m.amount < 100 && m.amount == math.Trunc(m.amount) && !p.at(m.first).capital() && m.unit != "pound" {
		edits = append(edits, edit{m.first, m.end, keyOf(m.amount)})
	}
	return edits
}

// The parts of an age band overlap, as people disagree on where they meet.
var bandParts = map[string][2]int{"": {0, 9}, "early": {0, 4}, "mid": {4, 6}, "late": {6, 9}}

func (p *passage) clarifyBand(m mention, decades bool) (edit, bool) {
	n, end, i, part := int(m.amount), m.end, m.first-1, ""
	if m.figure {
		end++
	}
	if p.at(i).text == "-" {
		i--
	}
	if p.isOneOf(i, "early", "mid", "late") {
		part, i = strings.ToLower(p.at(i).text), i-1
	}
	listed := p.at(end).is(isTo) && (p.at(end+1).kind == figure || p.at(end+1).is(isBand) || p.isOneOf(end+1, "early", "mid", "late"))
	switch {
	case n < 100 && p.isOneOf(i, "his", "her", "their", "my", "our", "your") && p.isOneOf(i-1, "in") && !listed && !p.isOneOf(end, "career", "album", "albums", "film", "films", "hit", "hits"):
		between := "between"
		if p.at(i - 1).capital() {
			between = "Between"
		}
		return edit{i - 1, end, fmt.Sprintf("%s the ages of %d and %d", between, n+bandParts[part][0], n+bandParts[part][1])}, true
	case !m.figure || part == "" && !p.isOneOf(i, "the", "and", "or", "to", "his", "her", "their"):
		return edit{}, false // 2010's may be a possessive
	case n >= 1000 && n < 2000 && n%100 == 0 && !decades:
		return edit{m.first, end, fmt.Sprintf("%dth century", n/100+1)}, true
	}
	return edit{m.first, end, p.at(m.first).text + "s"}, true
}
