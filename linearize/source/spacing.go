package source

import (
	"strings"
	"unicode"
)

// respace leaves one space between words, and none inside brackets or before a comma. In a
// cell, a wide gap between two items was a line break, and becomes a comma.
func (r reader) respace(text string) string {
	out := make([]byte, 0, len(text))
	for rest := strings.Trim(text, " "); rest != ""; {
		gap := len(rest) - len(strings.TrimLeft(rest, " ,"))
		if gap == 0 {
			out, rest = append(out, rest[0]), rest[1:]
			continue
		}
		out = append(out, r.gap(tail(string(out[max(0, len(out)-near):])), rest[:gap], rest[gap:])...)
		rest = rest[gap:]
	}
	return string(out)
}

// gap gives what should stand for a run of spaces and commas.
func (r reader) gap(before, gap, after string) string {
	left, right, comma := last(before), first(after), strings.Contains(gap, ",")
	switch {
	case gap == "," && before != "" && after != "" || !r.cell && comma && (before == "" || after == ""):
		return strings.TrimSpace(gap)
	case before == "" || after == "" || left == '(' || left == '[' || right == ')' || right == ']':
		return ""
	case right == ';' && !comma:
		return ""
	case r.cell && (right == '(' && gap[0] == ' ' || left == ':' || left == ';'):
		return " "
	case comma || r.cell && len(gap) > 1 && r.lineBreak(before, after):
		return ", "
	}
	return " "
}

// lineBreak tells whether a wide gap stands between two items, not around a link in a phrase.
func (r reader) lineBreak(before, after string) bool {
	left, right := lastWord(before), firstWord(after)
	if r.endsInHonorific(before) || r.usage.Suffixes.Has(right) || r.usage.Months.Has(left) || r.usage.Months.Has(right) && len(left) <= 2 && left != "" {
		return false
	}
	opens := unicode.IsLetter(first(right)) && !unicode.IsLower(first(right))
	return opens && (last(before) == ')' || len(left) == 4 && isNumber(left) || unicode.IsUpper(first(left)))
}

func (r reader) endsInHonorific(text string) bool {
	return len(text) < near && r.usage.Honorifics.Has(strings.TrimSpace(text))
}
