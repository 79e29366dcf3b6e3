package source

import (
	"slices"
	"strings"

	"xinfotabs/langs/usage"
	"xinfotabs/linearize"
)

// mostNameWords keeps the search linear in the length of the text.
const mostNameWords = 200

// Mentions finds the forms in a text, in order and apart, whatever their accents, case and
// punctuation. An earlier form wins. A possessive's ending is left out. A form of over 200 words
// is no name, and is not sought.
func Mentions(text string, forms []string) []linearize.Span {
	all := words(text)
	taken := make([]bool, len(all))
	var spans []linearize.Span
	for rank, form := range forms {
		name := words(form)
		for i := 0; len(name) > 0 && len(name) <= mostNameWords && i+len(name) <= len(all); i++ {
			found := all[i : i+len(name)]
			if !spells(text, found, form, name) || slices.Contains(taken[i:i+len(name)], true) || rank > 0 && len(name) == 1 && inLongerName(text, all, i, forms[0]) {
				continue
			}
			for j := range name {
				taken[i+j] = true
			}
			span := linearize.Span{Start: found[0].start, End: found[len(found)-1].end}
			if opening := form[:name[0].start]; strings.HasSuffix(text[:span.Start], opening) {
				span.Start -= len(opening)
			}
			if closing := form[name[len(name)-1].end:]; strings.HasPrefix(text[span.End:], closing) {
				span.End += len(closing)
			}
			spans = append(spans, span)
		}
	}
	return merge(spans)
}

// Folded gives a text's words as Mentions compares them.
func Folded(text string) []string {
	all := words(text)
	folded := make([]string, len(all))
	for i, w := range all {
		folded[i] = w.folded
	}
	return folded
}

// spells tells whether words of a text are a name, and not the ordinary words that it is made of.
func spells(text string, found []word, form string, name []word) bool {
	capitals, kept, long := 0, 0, 0
	for i, w := range name {
		if w.folded != found[i].folded {
			return false
		}
		if i > 0 && strings.ContainsAny(text[found[i-1].end:found[i].start], ",;\n") && form[name[i-1].end:w.start] == " " {
			return false
		}
		// A first word's capital may be the sentence's, so it counts only if it is the only one.
		if w.capital && (i > 0 || len(name) == 1) {
			capitals++
			if found[i].capital {
				kept++
			}
		}
		if w.capital && len(w.folded) > 3 {
			long++
		}
	}
	return capitals == 0 || kept > 0 || long > 1
}

// inLongerName tells whether the word at i is part of some other name, as a relative's surname is.
func inLongerName(text string, all []word, i int, title string) bool {
	joined := func(a, b word) bool { return text[a.end:b.start] == " " || text[a.end:b.start] == "-" }
	if i+1 < len(all) && all[i+1].capital && joined(all[i], all[i+1]) {
		return true
	}
	if i == 0 || !all[i-1].capital || !joined(all[i-1], all[i]) {
		return false
	}
	previous, u := text[all[i-1].start:all[i-1].end], usage.Any()
	if u.Honorifics.Has(previous) || u.Kinds.Has(previous) || i == 1 && u.Openers.Has(previous) {
		return false
	}
	// A middle name may stand between the subject's own first name and surname.
	own := func(w word) bool {
		return w.capital && slices.ContainsFunc(words(head(title)), func(t word) bool { return t.folded == w.folded })
	}
	return !slices.ContainsFunc(all[max(0, i-3):i], own)
}
