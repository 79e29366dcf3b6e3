package check

import (
	"fmt"
	"slices"
	"unicode"
)

// Loop is a word or run that is repeated where the source repeats nothing.
const Loop = "loop"

// longestPeriod bounds the run that is looked for, in words or characters, to keep time linear.
const longestPeriod = 24

// A repeat is a run of items that comes several times in a row.
type repeat struct{ start, period, times int }

// repeats gives each run that comes at least twice in a row.
func repeats[T comparable](items []T) []repeat {
	var found []repeat
	for period := 1; period <= min(longestPeriod, len(items)/2); period++ {
		matched := 0
		for i := period; i <= len(items); i++ {
			if i < len(items) && items[i] == items[i-period] {
				matched++
				continue
			}
			if matched >= period {
				found = append(found, repeat{i - matched - period, period, matched/period + 1})
			}
			matched = 0
		}
	}
	return found
}

func loop(p *pair) string {
	run, times := p.loopOfWords()
	if times == 0 {
		run, times = p.loopOfCharacters()
	}
	if times == 0 {
		return ""
	}
	return fmt.Sprintf("%q comes %d times in a row", excerpt(run), times)
}

func (p *pair) loopOfWords() (run string, times int) {
	all := make([]string, len(p.translation.words))
	for i, w := range p.translation.words {
		all[i] = w.lower
	}
	found := repeats(all)
	if found == nil {
		return "", 0
	}
	allowed, list := p.mostRepeated(), p.source.list()
	for _, r := range found {
		words := p.translation.words[r.start : r.start+r.period]
		if r.times <= allowed || !slices.ContainsFunc(words, func(w word) bool { return !w.number() }) {
			continue
		}
		whole := r.period*r.times == len(all)
		if r.times > 2 || !p.mayDouble(r, list) && (whole || r.period > 1 || size(words[0].lower) >= 4) {
			return p.translation.raw[words[0].start:words[r.period-1].end], r.times
		}
	}
	return "", 0
}

// mayDouble tells whether grammar explains a run that comes twice. list tells that the source is one.
func (p *pair) mayDouble(r repeat, list bool) bool {
	gap := p.translation.before(r.start + r.period)
	if r.period*r.times == len(p.translation.words) {
		// Languages that double a word for its sense join the two with a hyphen.
		return gap == "-"
	}
	// In a sentence, one clause may start with the word on which another ends.
	return r.period == 1 && p.to.Doubled.Has(p.translation.words[r.start].lower) ||
		r.period <= 2 && gap != " " && !list
}

// mostRepeated counts the source's most frequent word, going by how words start, as their
// endings may be lost in translation.
func (p *pair) mostRepeated() int {
	counts, most := map[string]int{}, 1
	for i, w := range p.source.words {
		if w.number() || p.from.Minor.Has(w.lower) && (i == 0 || p.source.words[i-1].lower != w.lower) {
			continue
		}
		start := w.lower[:min(len(w.lower), 5)]
		counts[start]++
		most = max(most, counts[start])
	}
	return most
}

// loopOfCharacters finds loops of marks, inside a word, and in scripts without spaces.
func (p *pair) loopOfCharacters() (run string, times int) {
	characters := unspaced(p.translation.raw)
	allowed := 0
	for _, r := range repeats(characters) {
		run := characters[r.start : r.start+r.period]
		whole := r.period*r.times == len(characters) && len(p.translation.words) == 1
		if r.times < fewestRepeats(run, whole) || unicode.IsDigit(run[0]) || unicode.IsDigit(run[len(run)-1]) {
			continue
		}
		if allowed == 0 {
			allowed = p.mostRepeated()
			for _, own := range repeats(unspaced(p.source.raw)) {
				if own.times > 2 || own.period > 1 {
					allowed = max(allowed, own.times)
				}
			}
		}
		if r.times > allowed {
			return string(run), r.times
		}
	}
	return "", 0
}

// fewestRepeats is how often a run of characters must come to be a loop. whole tells that the
// text is nothing else.
func fewestRepeats(run []rune, whole bool) int {
	wordLike := len(run) >= 5 || len(run) >= 2 && unicode.Is(unicode.Han, run[0])
	switch {
	case wordLike && whole:
		return 2
	case wordLike:
		return 3
	case string(run) == ".":
		return 7 // The Chinese ellipsis has six.
	}
	return 5
}

func unspaced(raw string) []rune { return slices.DeleteFunc([]rune(raw), unicode.IsSpace) }
