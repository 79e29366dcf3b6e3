package source

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"xinfotabs/langs"
	"xinfotabs/langs/usage"
	"xinfotabs/linearize"
)

// Opaque finds what is not language, and is to be copied: addresses, codes, versions,
// placeholders, IPA, emoji and text in another script. The spans are in order and apart.
func Opaque(text string, from langs.Language) []linearize.Span {
	spans := unreadable(text, usage.Letters(from))
	for _, shape := range shapes {
		if !shape.hint(text) {
			continue
		}
		for _, at := range shape.pattern().FindAllStringIndex(text, -1) {
			match := text[at[0]:at[1]]
			if shape.loose {
				match = strings.TrimRight(match, ".,;:!?")
			}
			// To a regexp, a letter with an accent ends a word.
			cutsWord := unicode.Is(unicode.Latin, last(text[:at[0]])) && inWord(first(match))
			if !cutsWord && (shape.unless == nil || !shape.unless(match)) {
				spans = append(spans, linearize.Span{Start: at[0], End: at[0] + len(match)})
			}
		}
	}
	if hasInnerStop(text) && hasDigit(text) {
		for _, at := range plainVersion().FindAllStringIndex(text, -1) {
			if fields := strings.Fields(tail(text[:at[0]])); len(fields) > 0 && usage.Of(from).Versions.Has(fields[len(fields)-1]) {
				spans = append(spans, linearize.Span{Start: at[0], End: at[1]})
			}
		}
	}
	return merge(spans)
}

// unreadable finds runs of pictures and of letters outside the script, with the gaps inside them.
func unreadable(text string, script []*unicode.RangeTable) []linearize.Span {
	var spans []linearize.Span
	open := false
	for i, c := range text {
		foreign := script != nil && unicode.IsLetter(c) && !unicode.In(c, script...) && !unicode.Is(unicode.Common, c)
		picture := c >= 0x2190 && c != unicode.ReplacementChar && unicode.Is(unicode.So, c)
		attached := open && spans[len(spans)-1].End == i && (unicode.In(c, unicode.M, unicode.Cf, unicode.Lm, unicode.Sk) || unicode.IsDigit(c))
		switch end := i + len(string(c)); {
		case open && (foreign || picture || attached):
			spans[len(spans)-1].End = end
		case foreign || picture:
			spans, open = append(spans, linearize.Span{Start: i, End: end}), true
		case !strings.ContainsRune(" -'’·・", c):
			open = false
		}
	}
	return spans
}

// merge puts spans in order, and joins those that touch.
func merge(spans []linearize.Span) []linearize.Span {
	slices.SortFunc(spans, func(a, b linearize.Span) int { return cmp.Compare(a.Start, b.Start) })
	var merged []linearize.Span
	for _, span := range spans {
		if n := len(merged) - 1; n >= 0 && span.Start <= merged[n].End {
			merged[n].End = max(merged[n].End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}
