package perturbed

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Likely gives a function that guesses which rows a hypothesis rests on: those with which it
// shares a word's stem, and, if it speaks of time, those that do too.
func (c Copy) Likely() func(hypothesis string) []string {
	likely := c.likely()
	return func(hypothesis string) []string { return likely(gist(hypothesis)) }
}

// likely is Likely for a hypothesis's gist.
func (c Copy) likely() func(stems []string, ofTime bool) []string {
	title, _ := gist(c.Title)
	rows, dated := make([][]string, len(c.Rows)), make([]bool, len(c.Rows))
	for i, row := range c.Rows {
		rows[i], dated[i] = gist(row.Key + " " + strings.Join(row.Texts(), " "))
	}
	return func(stems []string, ofTime bool) (keys []string) {
		own := slices.DeleteFunc(slices.Clone(stems), func(stem string) bool { return slices.Contains(title, stem) })
		for i, row := range c.Rows {
			if ofTime && dated[i] || slices.ContainsFunc(own, func(stem string) bool { return slices.Contains(rows[i], stem) }) {
				keys = append(keys, row.Key)
			}
		}
		return keys
	}
}

// timeWords are the beginnings of words that speak of time.
var timeWords = [...]string{
	"year", "month", "decade", "centur", "age", "old", "young", "before", "after", "earl", "late", "still",
	"alive", "live", "dead", "die", "birth", "born", "spring", "summer", "fall", "autumn", "winter",
}

// gist gives the stems of a text's words, and tells whether it has a year or a word of time.
// A regular expression for those took a third of the time of making a copy.
func gist(text string) (stems []string, timely bool) {
	const letters = 4
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		stem, length := word, 0
		for at := range word {
			if length++; length > letters {
				stem = word[:at]
				break
			}
		}
		if first, _ := utf8.DecodeRuneInString(word); length > 2 && word != "the" && word != "and" || unicode.IsDigit(first) {
			stems = append(stems, stem)
		}
		timely = timely || isYear(stem) || slices.ContainsFunc(timeWords[:], func(start string) bool { return start[0] == word[0] && strings.HasPrefix(word, start) })
	}
	return stems, timely
}

func isYear(text string) bool {
	return len(text) == 4 && text >= "1000" && text < "2100" && strings.Trim(text, "0123456789") == ""
}
