package source

import (
	"strings"
	"unicode"

	"xinfotabs/langs/usage"
)

var (
	bareYear = pattern(`^\d{3,4} *(?:[;,)]|$)`)
	someDate = pattern(`^(?:\pL+\.? +){0,2}\d`)
)

// spellOut writes shorthand in words, where its place shows what it stands for.
func (r reader) spellOut(text string) string {
	var out strings.Builder
	done := 0
	for stop := range len(text) {
		if text[stop] != '.' {
			continue
		}
		short := lastWord(text[:stop]) + "."
		start := stop + 1 - len(short)
		before, after := text[:start], strings.TrimLeft(head(text[stop+1:]), " \u00A0")
		if before != "" && !strings.ContainsRune(" (;", last(before)) || unicode.IsLetter(first(text[stop+1:])) {
			continue
		}
		if len(short) > 2 && strings.HasSuffix(strings.TrimRight(tail(before), " "), ";") {
			short = strings.ToLower(short) // "; Div. 2017", but "M." may be an initial
		}
		for _, reading := range r.usage.Shorthand[short] {
			if r.fits(reading, strings.TrimRight(tail(before), " "), after) {
				out.WriteString(text[done:start] + reading.Words + " ")
				done = stop + 1
				if first(text[done:]) == ' ' {
					done = len(text) - len(strings.TrimLeft(text[done:], " "))
				}
				break
			}
		}
	}
	return out.String() + text[done:]
}

func (r reader) fits(reading usage.Shorthand, before, after string) bool {
	if !strings.Contains(strings.ToLower(r.Key), reading.Key) {
		return false
	}
	bracketed := strings.LastIndex(before, "(") > strings.LastIndex(before, ")")
	// A note opens a bracket or a cell, or follows another note.
	opensNote := last(before) == '(' || r.cell && before == "" || (bracketed || r.cell) && strings.ContainsRune(";,", last(before))
	if !r.cell && !r.Hypothesis && !bracketed && before != "" {
		return false
	}
	switch reading.Place {
	case "year":
		return opensNote && bareYear().MatchString(after)
	case "date":
		return opensNote && someDate().MatchString(after) && (unicode.IsDigit(first(after)) || r.usage.Months.Has(firstWord(after)) || r.usage.Shorthand[firstWord(after)+"."] != nil)
	case "number":
		// After a number, "c." is a century or a cup.
		return (unicode.IsDigit(first(after)) || unicode.Is(unicode.Sc, first(after))) && !unicode.IsDigit(first(lastWord(before)))
	case "after":
		return bracketed && isNumber(lastWord(before))
	case "last":
		return bracketed && first(after) == ')'
	case "alone":
		return opensNote && first(after) == ')'
	}
	return r.cell
}
