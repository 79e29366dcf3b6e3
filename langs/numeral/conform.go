package numeral

import (
	"slices"
	"strings"
	"unicode"

	"xinfotabs/langs"
)

// Conform puts the figures and plain dates that a translation has from its source in the one
// format and digit system of `to`. Codes, versions, coordinates and times get the source's
// marks back. Figures that the source lacks are left for Compare to find.
func Conform(source, translation string, from, to langs.Language) string {
	// Only a range of months is a date without a digit.
	if !strings.ContainsFunc(translation, unicode.IsDigit) && !strings.ContainsAny(translation, dashes) {
		return translation
	}
	w := newWriter(source, from, to)
	// Figures go first, while a copy is still token for token the source.
	return w.dates(w.figures(translation))
}

// An edit replaces some tokens.
type edit struct {
	first, end int
	text       string
}

func (p *passage) apply(edits []edit) string {
	var out strings.Builder
	done := 0
	for _, e := range edits {
		out.WriteString(p.text[done:p.at(e.first).start] + e.text)
		done = p.at(e.end - 1).end
	}
	return out.String() + p.text[done:]
}

// figures finds the source's figures by their digits, as a model may have changed their marks.
func (w writer) figures(translation string) string {
	digitsOf := func(text string) string { return strings.Join(digitRuns(text), "") }
	byText, byDigits, written := map[string]string{}, map[string]string{}, map[string]bool{}
	for i, t := range w.tokens {
		if t.kind != figure {
			continue
		}
		text := t.text
		if d, ok := w.decimalAt(i); ok {
			text = w.to.format(d)
		}
		if other, ok := byDigits[digitsOf(text)]; ok && other != text {
			byDigits[digitsOf(text)] = "" // 1.5 and 15
		} else {
			byDigits[digitsOf(text)] = text
		}
		byText[ascii(t.text)], written[text] = text, true
	}
	p, fixed, copied := w.passage, w.fixed, translation == w.text
	if !copied {
		p = w.to.scan(translation)
		fixed = p.fixedFigures()
	}
	var edits []edit
	for i, t := range p.tokens {
		if t.kind != figure {
			continue
		}
		same, alike := byText[ascii(t.text)], byDigits[digitsOf(t.text)]
		text := t.text
		switch d, ok := w.decimalAt(i); {
		case copied && ok:
			text = w.to.format(d)
		case copied, written[text], fixed[i] && t.glued && len(digitRuns(text)) == 1:
		case same != "":
			text = same
		case alike != "" && (w.sameValue(text, alike) || slices.Equal(digitRuns(text), digitRuns(alike)) && !p.at(i+1).is(isScale)):
			text = alike
		default:
			text = w.to.digits(text)
		}
		edits = append(edits, edit{i, i + 1, text})
	}
	return p.apply(edits)
}

func (w writer) sameValue(text, right string) bool {
	value := w.to.readings(right)
	return value != nil && slices.ContainsFunc(w.to.readings(text), func(d decimal) bool { return d.key() == value[0].key() })
}

// dates rewrites the source's dates where the translation has them in the source's words or
// order. Others are left, as they may be inflected.
func (w writer) dates(translation string) string {
	known, copies := map[date]bool{}, map[string]bool{}
	for i := 0; i < len(w.tokens); i++ {
		if dates, end := w.datesAt(i); dates != nil {
			for _, d := range dates {
				known[d] = true
			}
			copies[w.span(i, end)], i = true, end-1
		}
	}
	if len(known) == 0 || w.to.patterns["months"] == nil {
		return translation
	}
	dayFirst := strings.HasPrefix(w.to.patterns["date ymd"][0], "{d}")
	for _, l := range []*locale{w.locale, w.to} {
		p := l.scan(translation)
		var edits []edit
		for i := 0; i < len(p.tokens); i++ {
			dates, end := p.datesAt(i)
			if dates == nil {
				continue
			}
			foreign := slices.ContainsFunc(p.tokens[i:end], func(t token) bool {
				own, _ := w.to.lookUp(t.text)
				return t.month > 0 && (own == nil || own.month != t.month)
			})
			misordered := dayFirst && dates[0].day > 0 && p.at(i).month > 0
			last := dates[len(dates)-1]
			// Without a year, a capitalised neighbour suggests a name: September 11 Memorial.
			named := last.year == 0 && (p.at(end).capital() || p.at(i-1).month > 0)
			text, _ := w.to.writeDates(dates)
			unmarked := strings.ReplaceAll(text, ".", "") == p.span(i, end)
			if known[dates[0]] && known[last] && !named && (foreign || misordered || unmarked || l == w.locale && copies[p.span(i, end)]) {
				if strings.HasSuffix(text, ".") && p.at(end).text == "." {
					end++
				}
				edits = append(edits, edit{i, end, text})
			}
			i = end - 1
		}
		translation = p.apply(edits)
	}
	return translation
}
