package source

import (
	"slices"
	"strings"
	"unicode"
)

var (
	bracketGlue = pattern(`\)\p{Lu}`)
	caseGlue    = pattern(`\p{Ll}\p{Lu}`)
)

// unglue parts the words of a cell that met where a line break was lost.
func (r reader) unglue(text string) string {
	if !r.cell || hasPhrase(r.Key, r.usage.LinkKeys) {
		return text
	}
	if strings.Contains(text, ")") {
		text = rewrite(text, bracketGlue(), func(before string, m []string, after string) string {
			// "(What's the Story)Morning" was glued, and "Ca(OH)Cl" was not.
			if inner := lastWord(before); len(inner) < 3 || len(firstWord(after)) < 2 {
				return m[0]
			}
			return ") " + m[0][1:]
		})
	}
	if !r.title {
		return text
	}
	return r.unglueTitle(text)
}

func (r reader) unglueTitle(text string) string {
	text = rewrite(text, caseGlue(), func(before string, m []string, after string) string {
		cut := len(string(first(m[0])))
		before, after = tail(before)+m[0][:cut], m[0][cut:]+head(after)
		return m[0][:cut] + r.joint(text, before, after) + m[0][cut:]
	})
	var out strings.Builder
	previous := ' '
	for i, c := range text {
		if unicode.IsLetter(c) && !unicode.In(c, unicode.Latin, unicode.Common) && unicode.Is(unicode.Latin, previous) && unicode.Is(unicode.Latin, first(text)) && len(lastWord(text[:i])) > 3 {
			out.WriteString(", ")
		} else if unicode.IsLower(previous) && r.joinerAt(text[:i], text[i:]) {
			out.WriteString(" ")
		}
		out.WriteRune(c)
		previous = c
	}
	return out.String()
}

// joint is what belongs where a small letter meets a capital in a title. "DreamWorks" is one
// word, so a cut needs a reason: an honour, or a sign that a second name follows the first.
func (r reader) joint(title, before, after string) string {
	left, right := lastWord(before), firstWord(after)
	switch {
	case r.usage.Suffixes.Has(left + right):
		return ""
	case r.endsInHonorific(before) && len(right) > 2, r.usage.Suffixes.Has(right) && len(left) > 2 && r.isPerson():
		return " "
	case len(left) < 3 || len(right) < 3 || len(title) > 4*near || r.tableHas(left+right):
		return ""
	case !isASCII(after) || hasPhrase(after, r.usage.Languages) || r.tableHas(left) && len(left) > 4:
		return ", "
	}
	return ""
}

// joinerAt finds the cut in "Judoat the Games". Words such as "Live at" need none, and "Great the" has no such cut.
func (r reader) joinerAt(before, after string) bool {
	for joiner := range r.usage.Joiners {
		rest, ok := strings.CutPrefix(after, joiner+" ")
		if ok && unicode.IsUpper(first(rest)) && len(lastWord(before)) > 3 && !r.tableHas(lastWord(before)+firstWord(after)) && !r.usage.Whole.Has(lastWord(before)+firstWord(after)) {
			return true
		}
	}
	return false
}

// tableHas tells whether a text of the table, other than its title, has the word.
func (r reader) tableHas(word string) bool {
	title := strings.TrimSpace(r.Title)
	return slices.ContainsFunc(r.Table, func(text string) bool {
		for at := 0; strings.TrimSpace(text) != title; {
			i := strings.Index(text[at:], word)
			if i < 0 {
				break
			}
			if at += i + len(word); !inWord(last(text[:at-len(word)])) && !inWord(first(text[at:])) {
				return true
			}
		}
		return false
	})
}

func (r reader) isPerson() bool {
	return slices.ContainsFunc(r.Table, func(text string) bool { return len(text) < near && r.usage.PersonKeys.Has(strings.Trim(text, " :")) })
}
