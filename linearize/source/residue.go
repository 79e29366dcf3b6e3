package source

import (
	"html"
	"strings"
	"unicode"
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
	hiddenDate = pattern(` *\( *(\d{3,4})(-\d\d(-\d\d)?)? *\) *`)
	hiddenGeo  = pattern(`(\d+\.?\d*)°[NS] (\d+\.?\d*)°[EW]( */ *-?(\d+\.?\d*); -?(\d+\.?\d*))`)
	secondGeo  = pattern(`\p{Lu}\p{Ll}+: *(\d+°[\d.°′″NSEW /;\x{FEFF}-]+)`)
)

// dropHidden drops what a page holds for machines only: a date or a position, said again.
func (r reader) dropHidden(text string) string {
	if strings.Contains(text, "(") && hasDigit(text) {
		text = rewrite(text, hiddenDate(), func(before string, m []string, after string) string {
			if !r.saidAgain(before, m, after) {
				return m[0]
			}
			if inWord(last(before)) && inWord(first(after)) {
				return ", "
			}
			return " "
		})
	}
	if !strings.Contains(text, "°") {
		return text
	}
	text = rewrite(text, hiddenGeo(), func(_ string, m []string, _ string) string {
		if m[1] != m[4] || m[2] != m[5] {
			return m[0]
		}
		return strings.TrimSuffix(m[0], m[3]) + " "
	})
	return rewrite(text, secondGeo(), func(before string, m []string, _ string) string {
		if strings.HasSuffix(strings.TrimSpace(before), strings.TrimSpace(m[1])) {
			return " "
		}
		return m[0]
	})
}

// saidAgain tells whether a date in brackets only repeats one that stands in words beside it.
func (r reader) saidAgain(before string, date []string, after string) bool {
	year := date[1]
	if date[2] == "" {
		// "Blade Runner 2049 (2017)" and "1999 (1999 album)" say something. "1987 (1987)" does not.
		fields := strings.Fields(tail(before))
		for i := len(fields) - 1; r.cell && i >= max(0, len(fields)-4); i-- {
			if fields[i] == year+";" || fields[i] == year && i == len(fields)-1 {
				return true
			}
		}
		return false
	}
	// Without a day it may be a span of years, "(2010-11)", so its month must be named too.
	for _, side := range []string{tail(before), head(after)} {
		if strings.Contains(side, year) && !strings.Contains(side, year+date[2]) && (date[3] != "" || r.cell && hasPhrase(side, r.usage.Months)) {
			return true
		}
	}
	return false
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

const lengths = `(?:mm|cm|m|km|in|ft)`

var (
	power    = pattern(`(\d ?|/ ?|per |^|\()(km|cm|mm|m|mi|ft|m/s) ([23])( *(?:$|[),;/(]| \(|\.$|\. )|  | \p{Ll})`)
	clock    = pattern(`\d+(?: : [0-5]\d)+`)
	sides    = pattern(`(\d[ \x{A0}](` + lengths + `)) +`)
	nextSide = pattern(`^\d[\d.,]*(?: ?\d*[/⁄]\d+)?[ \x{A0}](` + lengths + `)\b`)
)

// restoreSigns mends superscripts, durations and sizes, whose markup left only spaces.
func (r reader) restoreSigns(text string) string {
	if !hasDigit(text) {
		return text
	}
	if strings.Contains(text, " 2") || strings.Contains(text, " 3") {
		text = rewrite(text, power(), func(_ string, m []string, _ string) string {
			// "5 ft 2" and "1 m 3 cm" are heights, and "10 km 2 times" is a run.
			if m[2] == "ft" && m[1] != "/" || unicode.IsLower(last(m[4])) && (m[2] != "km" || !r.cell && !r.Hypothesis) {
				return m[0]
			}
			return m[1] + m[2] + map[string]string{"2": "²", "3": "³"}[m[3]] + m[4]
		})
	}
	if strings.Contains(text, " : ") {
		text = rewrite(text, clock(), func(before string, m []string, after string) string {
			if len(firstWord(m[0])) > 3 || unicode.IsDigit(first(after)) || !r.cell && !r.Hypothesis && len(before)+len(after) > 0 {
				return m[0]
			}
			return strings.ReplaceAll(m[0], " ", "")
		})
	}
	if !strings.Contains(text, "m ") && !strings.Contains(text, "in ") && !strings.Contains(text, "ft ") {
		return text
	}
	return rewrite(text, sides(), func(_ string, m []string, after string) string {
		// "2 in 10 in Ohio" has no sides, so inches need a cell or brackets.
		next := nextSide().FindStringSubmatch(head(after))
		if next == nil || next[1] != m[2] || m[2] == "in" && !r.cell && first(after[len(next[0]):]) != ')' {
			return m[0]
		}
		return m[1] + " × "
	})
}
