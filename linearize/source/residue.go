package source

import (
	"html"
	"strings"
)

var entity = pattern(`&(?:amp;)*(#\d{2,7}|#[xX][0-9a-fA-F]{2,6}|[a-zA-Z]{2,8}\d{0,2});`)

// unescape reads HTML entities, and drops the invisible marks that web pages put in cells.
func (r reader) unescape(text string) string {
	if strings.Contains(text, "&") && strings.Contains(text, ";") {
		text = rewrite(text, entity(), func(_ string, m []string, _ string) string {
			// The library also reads a known start of an unknown name, which leaves its end.
			if plain := html.UnescapeString("&" + m[1] + ";"); len([]rune(plain)) == 1 && plain != "\uFFFD" {
				return plain
			}
			return m[0]
		})
	}
	if !r.cell && !r.Hypothesis || isASCII(text) {
		return text
	}
	return strings.NewReplacer("\uFEFF", "", "\u200B", "", "\u00AD", "").Replace(text)
}

var (
	note      = pattern(` *\[ *([^\[\]]{1,40}?) *\]`)
	footnote  = pattern(`^(?:[1-9]\d?|[a-z]|(?:note|nb|n) \d\d?|de|es|fr|it|ja|nl|pl|pt|ru|sv|zh)$`)
	brokenTag = pattern(`(?i)</?(?:ref|small|br) ?/?>|</$`)
)

// dropNotes drops editors' notes, and a cell's footnote marks. Prose has other uses for "[a]".
func (r reader) dropNotes(text string) string {
	if r.cell && strings.Contains(text, "<") {
		text = brokenTag().ReplaceAllString(text, "  ")
	}
	if !strings.Contains(text, "[") {
		return text
	}
	return rewrite(text, note(), func(_ string, m []string, after string) string {
		if !r.usage.Notes.Has(m[1]) && (!r.cell || !footnote().MatchString(m[1]) || hasPhrase(r.Key, r.usage.CopiedKeys)) {
			return m[0]
		}
		if inWord(first(after)) {
			return " "
		}
		return ""
	})
}

var (
	spacedLink = pattern(`(?i)[\w-]+(?: ?\.[a-z0-9][\w-]*)+(?: ?[/?=#&][\w%~+-]*(?: ?\.\w+)?)*`)
	domainEnd  = pattern(`(?i)\.(?:` + domains + `)\b`)
)

// closeLinks takes out the spaces that stand where an address could break across lines.
func (r reader) closeLinks(text string) string {
	if !strings.Contains(text, " .") && !strings.Contains(text, " /") {
		return text
	}
	link := r.cell && hasPhrase(r.Key, r.usage.LinkKeys)
	return spacedLink().ReplaceAllStringFunc(text, func(spaced string) string {
		// Away from a link's key, "Microsoft .NET" and "the .com boom" are words.
		if link || domainEnd().MatchString(spaced) && (strings.HasPrefix(spaced, "www") || spaced == strings.TrimSpace(text) && spaced == strings.ToLower(spaced)) {
			return strings.ReplaceAll(spaced, " ", "")
		}
		return spaced
	})
}
