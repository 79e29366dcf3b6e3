package source

import (
	"strings"

	"xinfotabs/langs/usage"
)

// Female gives the gender of the person that a table is about, as far as the source's own
// words show it. Names are no evidence. A hypothesis may be false or be about someone else,
// so each has one vote, and the votes must nearly all agree.
func Female(table, hypotheses []string) (female, known bool) {
	u := usage.Any()
	votes := map[bool]int{}
	for _, text := range table {
		// Further on, or in brackets, the word is about another: "Ann Lee (actress)", "Charles, Duke of York".
		text, _, _ = strings.Cut(text, "(")
		for i, item := range strings.Split(text, ",") {
			all := words(item)
			for j := range min(len(all), 3) {
				woman, man := phraseAt(item, all[j:], u.Woman), phraseAt(item, all[j:], u.Man)
				if alone := j == len(all)-1; woman != man && (alone || i == 0 && j == 0 && (!u.Honorifics.Has(all[0].folded) || text == table[0])) {
					votes[woman]++
				}
			}
		}
	}
	for _, text := range hypotheses {
		all := words(text)
		for i, w := range all {
			word := text[w.start:w.end]
			woman := phraseAt(text, all[i:], u.She) || !w.capital && phraseAt(text, all[i:], u.Woman)
			man := phraseAt(text, all[i:], u.He) || !w.capital && phraseAt(text, all[i:], u.Man)
			// "X is the wife of Y" may be about either.
			if u.OtherPersons.Has(word) {
				break
			}
			if woman != man {
				votes[woman]++
				break
			}
		}
	}
	female = votes[true] > votes[false]
	known = votes[female] > 2*votes[!female]
	return female && known, known
}
