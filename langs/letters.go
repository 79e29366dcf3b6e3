package langs

import (
	"regexp"
	"strings"
	"sync"
)

// A letterRule says what is missing from words of some shape, in which _ marks the gap.
// The rules are model-labelled.
type letterRule struct {
	word    *regexp.Regexp
	letters string
}

var letterRules = sync.OnceValue(func() map[string][]letterRule {
	rules := map[string][]letterRule{}
	for _, r := range readTable("letters.tsv") {
		rules[r["tag"]] = append(rules[r["tag"]], letterRule{regexp.MustCompile(r["word"]), r["letters"]})
	}
	return rules
})

// Complete fills the one gap in a word with the rare letter that the language would have there,
// for models whose vocabulary lacks it.
func (l Language) Complete(word, gap string) (string, bool) {
	for _, rule := range letterRules()[l.code] {
		if strings.Count(word, gap) == 1 && rule.word.MatchString(strings.Replace(word, gap, "_", 1)) {
			return strings.Replace(word, gap, rule.letters, 1), true
		}
	}
	return word, false
}
