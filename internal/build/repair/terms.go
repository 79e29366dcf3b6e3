package repair

import (
	"slices"
	"strings"

	"xinfotabs/linearize/source"
)

// respell mends an Exact term that the model wrote with other capitals, accents or spaces.
func respell(u Unit, text string) string {
	for _, term := range u.Terms {
		if term.Kind != Exact || strings.Contains(text, term.Rendering) {
			continue
		}
		if found := source.Mentions(text, []string{term.Rendering}); len(found) > 0 {
			text = text[:found[0].Start] + term.Rendering + text[found[0].End:]
		}
	}
	return text
}

// missing gives the first of the chosen terms that a translation lacks, or "".
func missing(u Unit, text string, chosen func(Term) bool) string {
	lower := strings.ToLower(text)
	for _, term := range u.Terms {
		found := strings.Contains(text, term.Rendering)
		if !found && (term.Kind == Inflected || term.Kind == Preferred) {
			found = hasStems(lower, term.Rendering)
		}
		if chosen(term) && !found {
			return term.Rendering
		}
	}
	return ""
}

func hasStems(lower, name string) bool {
	return !slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(name), notInWord), func(word string) bool { return !strings.Contains(lower, stem(word)) })
}

// stem is what is left of a word whatever its ending.
func stem(word string) string {
	letters := []rune(word)
	return string(letters[:max(len(letters)-2, min(len(letters), 4))])
}
