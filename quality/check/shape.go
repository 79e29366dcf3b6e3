package check

import (
	"strings"
	"unicode"
)

const (
	stops      = ".!?。！？।؟۔։።…"
	separators = ",;，、；،؛"
	quotes     = "\"“”„‟«»‹›「」『』＂"
)

// before is what stands between word i and the word before it.
func (t text) before(i int) string {
	if i == 0 {
		return t.raw[:t.words[0].start]
	}
	return t.raw[t.words[i-1].end:t.words[i].start]
}

// ending is what follows the last word.
func (t text) ending() string {
	if len(t.words) == 0 {
		return t.raw
	}
	return t.raw[t.words[len(t.words)-1].end:]
}

// opens tells whether word i may have a capital only because it starts a sentence.
func (t text) opens(i int) bool {
	return i == 0 || strings.ContainsAny(t.before(i), stops+":\n"+quotes)
}

// abbreviated tells whether a dot after a word may be that of an initial, a title or an ordinal.
func (w word) abbreviated() bool {
	letters := w.letters()
	return letters <= 2 && w.number() || letters <= 3 && w.capitals > 0 || letters == 1 && latin(w.first)
}

func (t text) sentences() int {
	count := 1
	for i := 1; i < len(t.words); i++ {
		gap := t.before(i)
		if gap != " " && gap != "." && strings.ContainsAny(gap, stops) && !unicode.IsLower(t.words[i].first) &&
			(gap[0] != '.' || !t.words[i-1].abbreviated()) {
			count++
		}
	}
	return count
}

// parted tells whether a comma or semicolon stands before word i, other than in a number or date.
func (t text) parted(i int) bool {
	return i > 0 && (!t.words[i].number() || !t.words[i-1].number()) && strings.ContainsAny(t.before(i), separators)
}

// parts counts what commas and semicolons set apart.
func (t text) parts() int {
	count := 1
	for i := range t.words {
		if t.parted(i) {
			count++
		}
	}
	return count
}

// list tells whether a text is short items, and no sentence.
func (t text) list() bool {
	start := 0
	for i := range t.words {
		if t.parted(i) {
			start = i
		}
		if i-start >= 4 {
			return false
		}
	}
	return start > 0 && (!strings.ContainsAny(t.ending(), stops) || t.words[len(t.words)-1].abbreviated())
}

// items counts a list's items, which a comma, a conjunction or both set apart.
func (t text) items(s side) int {
	count := 1
	for i, w := range t.words {
		// In a script without spaces, the conjunction is inside the word.
		joins, inside := s.Conjunctions.Has(w.lower), unicode.Is(unicode.Han, w.first)
		if joins && inside {
			count++
		}
		if t.parted(i) || joins && !inside && i > 0 {
			count++
		}
	}
	return count
}
