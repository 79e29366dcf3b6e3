package check

import (
	"strings"
	"unicode"

	"xinfotabs/langs/numeral"
)

// Number is a number or date whose value is not the source's.
const Number = "number"

func number(p *pair) string {
	return strings.Join(numeral.Compare(p.source.withoutNames(), p.translation.withoutNames(), p.from.Language, p.to.Language), "; ")
}

// withoutNames hides the words of Kept texts, as Nine Inch Nails is no length.
func (t text) withoutNames() string {
	var out strings.Builder
	done := 0
	for _, w := range t.words {
		if w.opaque && w.capitals > 0 && !strings.ContainsFunc(w.lower, unicode.IsDigit) {
			out.WriteString(t.raw[done:w.start] + "Name")
			done = w.end
		}
	}
	return out.String() + t.raw[done:]
}
