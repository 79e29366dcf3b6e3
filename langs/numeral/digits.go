package numeral

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"xinfotabs/langs"
)

// myriads are scale words that regroup a figure's digits: 8,800,000 is 880万 or 88 लाख.
var myriads = []string{"万", "萬", "亿", "만", "억", "लाख", "करोड़"}

var decadeEnding = regexp.MustCompile(`^['’]?s\b`)

// Digits is stricter than Compare. It tells whether every figure of three or more
// digits is still there in digits, in any script and with any marks. So 100 may not become
// "hundred", nor 2,000,000 "2 million". Decades may take any form. Nor may a figure of any
// length be converted to other units, as rounding can change a label.
func Digits(source, translation string) bool {
	return keepsLongFigures(source, translation) && keepsMeasures(source, translation)
}

// keepsMeasures knows English's words for units, and every language's symbols.
func keepsMeasures(source, translation string) bool {
	kept := map[string]bool{}
	for _, run := range digitRuns(translation) {
		kept[run] = true
	}
	p := localeOf(langs.English).scan(source)
	for _, m := range p.mentions() {
		if !m.figure || m.scale > 0 || !convertible(cmp.Or(m.unit, m.shared)) || p.at(m.first-1).is(isCurrency) {
			continue
		}
		runs := digitRuns(p.at(m.first).text)
		if whole := strings.Join(runs, ""); len(whole) < 3 && !kept[runs[0]] {
			return false
		}
	}
	return true
}

func keepsLongFigures(source, translation string) bool {
	kept := strings.Join(digitRuns(translation), "")
	regrouped := slices.ContainsFunc(myriads, func(word string) bool { return strings.Contains(translation, word) })
	// Figures mostly keep their order, so each is sought first after the last, which keeps time linear.
	ahead := kept
	has := func(run string) (found bool) {
		if _, ahead, found = strings.Cut(ahead, run); !found {
			_, ahead, found = strings.Cut(kept, run)
		}
		return found
	}
	for rest := ascii(source); ; {
		rest = strings.TrimLeftFunc(rest, func(r rune) bool { return !unicode.IsDigit(r) })
		if rest == "" {
			return true
		}
		var digits strings.Builder
		for next, size := rest, digitsLength(rest); ; {
			digits.WriteString(next[:size])
			if rest = next[size:]; rest == "" || !strings.ContainsRune(",.' ", rune(rest[0])) {
				break
			}
			next = strings.TrimPrefix(rest[1:], " ")
			if size = digitsLength(next); size != 3 {
				break
			}
		}
		run := digits.String()
		decade := len(run) == 4 && run[3] == '0' && decadeEnding.MatchString(rest[:min(len(rest), 5)])
		if len(run) >= 3 && !decade && !regrouped && !has(run) {
			return false
		}
	}
}
