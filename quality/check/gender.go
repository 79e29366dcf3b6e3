package check

import (
	"fmt"

	"xinfotabs/langs/words"
)

// Gender is a text about a woman that has become one about a man, or the reverse.
const Gender = "gender"

// A longer text is often about several people.
const longestForGender = 16

// A sex is the words that surely tell one gender, and those that may.
type sex struct{ sure, maybe *words.List }

func (s side) sexes() [2]sex {
	return [2]sex{{&s.Male, &s.MaybeMale}, {&s.Female, &s.MaybeFemale}}
}

// gender speaks only if each text shows one gender alone.
func gender(p *pair) string {
	if len(p.source.words) > longestForGender {
		return ""
	}
	from, to := p.from.sexes(), p.to.sexes()
	for same, other := range []int{1, 0} {
		was := p.source.only(from[same], from[other])
		if was == "" {
			continue
		}
		if is := p.translation.only(to[other], to[same]); is != "" && !p.source.has[is] {
			return fmt.Sprintf("%q has become %q", excerpt(was), excerpt(is))
		}
	}
	return ""
}

// only gives a word that tells the first gender, if none may tell the second.
func (t text) only(first, second sex) string {
	word := t.find(first.sure)
	if word == "" || t.find(second.sure, second.maybe) != "" {
		return ""
	}
	return word
}
