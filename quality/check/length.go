package check

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

const (
	// LostText is a translation that lacks a sentence, a clause, a list's item or its end.
	LostText = "lost-text"
	// InventedText is a translation far longer than its source can explain.
	InventedText = "invented-text"
)

// slack is added to both lengths, as those of short texts vary most.
const slack = 12

// size is a word's length in Latin letters or their worth.
func size(word string) float64 {
	total := 0.0
	for _, r := range word {
		switch {
		case r < 0x1100:
			total++
		case unicode.Is(unicode.Han, r):
			total += 2.8
		case unicode.Is(unicode.Hangul, r):
			total += 2.1
		case unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Ethiopic):
			total += 1.5
		default:
			total++
		}
	}
	return total
}

// proportion is 1 for sizes that are usual in this direction.
func (d *direction) proportion(source, translation float64) float64 {
	return (translation/cmp.Or(d.to.Length, 1) + slack) / (source/cmp.Or(d.from.Length, 1) + slack)
}

// spelledOut is the size that a text may reach with its abbreviations and signs in full.
func (t text) spelledOut() float64 {
	total := t.size + 6*float64(countAny(t.raw, "%$€£¥&°+/"))
	for _, w := range t.words {
		switch letters := w.letters(); {
		case w.opaque && w.capitals == 0:
		case w.number():
			total += 4
		case letters <= 5 && (w.capitals > 1 || w.capitals == letters):
			total += 7 * float64(w.capitals)
		case letters <= 3 && (len(t.words) <= 8 || strings.HasPrefix(t.raw[w.end:], ".")):
			total += 4
		}
	}
	return total
}

func inventedText(p *pair) string {
	if p.source.raw == "" && p.translation.raw != "" {
		return "the source is blank"
	}
	ratio, most := p.proportion(p.source.spelledOut(), p.translation.size), 1.8
	if p.translation.sentences() > p.source.sentences() {
		most = 1.5
	}
	if ratio > most*p.tolerance() {
		return fmt.Sprintf("the translation is %.1f times as long as expected", p.ratio)
	}
	return ""
}

// tolerance widens the bounds for a language whose usual length is unknown.
func (d *direction) tolerance() float64 {
	if d.from.Length == 0 || d.to.Length == 0 {
		return 1.15
	}
	return 1
}

// lostText asks less of the length where the text's shape shows a loss too.
func lostText(p *pair) string {
	ratio := p.ratio * p.tolerance()
	source, translation := p.source, p.translation
	switch {
	case p.cutOff(ratio):
		return "the translation stops short of its end"
	case ratio < 0.82 && translation.sentences() < source.sentences() && translation.parts()+translation.sentences() < source.parts()+source.sentences():
		return fmt.Sprintf("%d of %d sentences came back", translation.sentences(), source.sentences())
	case source.list() && p.lostItem(ratio):
		return fmt.Sprintf("%d of %d items came back", translation.items(p.to), source.items(p.from))
	case ratio < 0.62 && translation.parts() < source.parts(),
		p.proportion(source.size, translation.spelledOut())*p.tolerance() < 0.55:
		return fmt.Sprintf("the translation has %.0f%% of the expected length", 100*p.ratio)
	}
	return ""
}

func (p *pair) lostItem(ratio float64) bool {
	want := p.source.items(p.from)
	if p.translation.items(p.to) >= want {
		return false
	}
	// With every comma there, only a conjunction is gone, as from a name: Rock 'n' Roll.
	// And Chinese, Japanese and Korean run the parts of an address together.
	if p.translation.parts() >= p.source.parts() || p.to.script.has('的') {
		return ratio < 0.78
	}
	return ratio < 0.9 || want > 3
}

func (p *pair) cutOff(ratio float64) bool {
	if len(p.translation.words) == 0 || strings.ContainsAny(p.translation.ending(), stops+quotes+":") {
		return false
	}
	last := p.translation.words[len(p.translation.words)-1]
	dangles := p.translation.ending() == "" && last.plain() && !p.source.has[last.lower] && p.to.Dangling.Has(last.lower)
	if !strings.ContainsAny(p.source.ending(), stops) || len(p.source.words) < 5 {
		return dangles && ratio < 0.8
	}
	return dangles || ratio < 0.72 || ratio < 0.85 && strings.ContainsAny(p.translation.ending(), separators)
}
