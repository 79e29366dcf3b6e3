package page

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"xinfotabs/langs"
)

// Direction is that of the cell's language. Its first letter would not tell, as that may be a name's.
// A text that was left in Latin letters would have its full stop in front, and so runs left to right.
func (c Cell) Direction() string {
	notLatin := func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }
	if language, err := langs.Parse(c.Lang); err == nil && language.RightToLeft() && strings.ContainsFunc(c.Text, notLatin) {
		return "rtl"
	}
	return "ltr"
}

// A Run is some text, and then any figures that must read from left to right.
type Run struct{ Text, Figures string }

// joinedFigures is the same as runs in the audit page's text.js.
var joinedFigures = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[0-9]+([.,][0-9]+)*(( ?[-‐-―−] ?|[/:×x+])[0-9]+([.,][0-9]+)*)+`)
})

// Runs sets ranges, dates and scores apart. After an Arabic letter, 17-1-0 would show as 0-1-17.
func (c Cell) Runs() (runs []Run) {
	done := 0
	if c.Direction() == "rtl" {
		for _, at := range joinedFigures().FindAllStringIndex(c.Text, -1) {
			runs, done = append(runs, Run{c.Text[done:at[0]], c.Text[at[0]:at[1]]}), at[1]
		}
	}
	return append(runs, Run{Text: c.Text[done:]})
}
