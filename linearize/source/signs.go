package source

import (
	"strings"
	"unicode"
)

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
