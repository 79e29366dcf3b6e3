package check

import (
	"strings"

	"xinfotabs/langs/numeral"
)

// Number is a number or date whose value is not the source's.
const Number = "number"

func number(p *pair) string {
	return strings.Join(numeral.Compare(p.source.raw, p.translation.raw, p.from.Language, p.to.Language), "; ")
}
