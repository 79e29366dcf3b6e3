package numeral

import (
	"strings"
	"unicode"
)

// fixedFigures tells for each token whether it is a figure whose marks are not a number
// format: part of a code, address, version, coordinate or time.
func (p *passage) fixedFigures() []bool {
	fixed := make([]bool, len(p.tokens))
	if !strings.ContainsFunc(p.text, unicode.IsDigit) {
		return fixed
	}
	located := false
	for i, t := range p.tokens {
		located = located || t.text == "°" && p.at(i+1).kind != none && strings.Contains("NSEW", p.at(i + 1).text[:1])
	}
	for first, end := 0, 1; first < len(p.tokens); first, end = end, end+1 {
		for p.at(end).glued {
			end++
		}
		run := p.span(first, end)
		address := strings.Contains(run, "://") || strings.Contains(run, "www.") || strings.ContainsAny(run, "@{\\_")
		code := strings.Count(run, "-") >= 3 && !strings.ContainsFunc(run, unicode.IsLower)
		for i := first; i < end; i++ {
			fixed[i] = p.at(i).kind == figure && (address || code || p.isFixed(i, located))
		}
	}
	return fixed
}

func (p *passage) isFixed(i int, located bool) bool {
	t, before, after := p.at(i), p.at(i-1), p.at(i+1)
	readings := p.readings(t.text)
	if readings == nil || p.isVersion(i) {
		return true
	}
	d := readings[0]
	_, measured := p.unitAt(i + 1)
	measured = measured || after.is(isScale) || before.is(isCurrency)
	switch {
	case strings.Contains(t.text, " ") && ascii(p.group) != " ":
		return true // perhaps two numbers
	case t.glued && before.kind == word && !measured && firstRune(before.text) < unicode.MaxLatin1:
		return true
	case d.fraction == "":
		return false
	case t.glued && before.text == ":" && p.at(i-2).kind == figure, after.is(isAM | isPM):
		return true
	case measured:
		return false
	case located, after.glued && strings.Contains("°′″", after.text), after.text == "/" && len(d.fraction) >= 4:
		return true
	case len(d.fraction) >= 4 && (p.precise(i-2) || p.precise(i-3) || p.precise(i+2) || p.precise(i+3)):
		return true // latitude and longitude
	}
	// A name's number, as in Windows 3.1. With three decimals it could be read as thousands.
	named := before.kind == word && strings.ContainsFunc(before.text, unicode.IsUpper) && before.roles == 0 && before.lead == ""
	return named && !d.grouped && len(d.fraction) != 3
}

func (p *passage) precise(i int) bool {
	_, fraction, _ := strings.Cut(p.at(i).text, ".")
	return len(fraction) >= 4
}
