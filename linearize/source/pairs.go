package source

import (
	"strings"
	"unicode/utf8"

	"xinfotabs/linearize"
)

var (
	quotePairs   = map[rune]string{'"': `"`, '“': "”", '„': "“”", '«': "»", '‘': "’", '\'': "'", '「': "」", '『': "』", '《': "》"}
	bracketPairs = map[rune]string{'(': ")", '[': "]", '（': "）"}
)

// pairs finds what stands in quotes and, unless the split is fine, in brackets.
func pairs(text string, finely bool) []linearize.Span {
	var spans []linearize.Span
	end := 0
	for i, c := range text {
		if i < end || inWord(c) || c == ' ' {
			continue
		}
		closing := quotePairs[c]
		if closing == "" && !finely {
			closing = bracketPairs[c]
		}
		// An apostrophe or an inch mark opens nothing.
		if closing == "" || (c == '\'' || c == '"') && inWord(last(text[:i])) && !runsOn(last(text[:i])) {
			continue
		}
		from := i + utf8.RuneLen(c)
		for j, d := range text[from:min(len(text), from+longPair)] {
			if after := from + j + utf8.RuneLen(d); strings.ContainsRune(closing, d) && (d != '\'' && d != '’' || !inWord(first(text[after:]))) {
				spans, end = append(spans, linearize.Span{Start: i, End: after}), after
				break
			}
		}
	}
	return spans
}
