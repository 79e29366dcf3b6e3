package check

import (
	"fmt"

	"xinfotabs/langs/words"
)

// Opposite is a word that has become its opposite: more and less, before and after, born and died.
const Opposite = "opposite"

// A text of more letters too often has the opposite word for some other reason.
const longestForOpposite = 70

// opposite leaves alone a text in which a negation, or a word for less, may turn the sense back.
func opposite(p *pair) string {
	if p.source.size > longestForOpposite || (p.source.negation(p.from) == "") != (p.translation.negation(p.to) == "") {
		return ""
	}
	lessened := p.translation.find(p.to.Meaning["less"]) != "" && p.source.find(p.from.Meaning["less"], p.from.Meaning["least"]) == ""
	for _, meanings := range words.Opposites {
		for i, meaning := range meanings {
			other := meanings[1-i]
			was := p.source.find(p.from.Meaning[meaning])
			if was == "" || p.source.find(p.from.Meaning[other]) != "" || p.translation.has[was] || lessened && other != "less" && other != "least" {
				continue
			}
			if is := p.translation.find(p.to.Meaning[other]); is != "" && !p.source.has[is] && p.translation.find(p.to.Meaning[meaning]) == "" {
				return fmt.Sprintf("%q has become %q", excerpt(was), excerpt(is))
			}
		}
	}
	return ""
}
