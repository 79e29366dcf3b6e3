package check

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"xinfotabs/langs/words"
)

// A text is a string with its words.
type text struct {
	raw   string
	words []word
	// has holds the lower-case form of each word.
	has map[string]bool
	// size is the length in Latin letters or their worth.
	size float64
	// kept holds the Kept texts that it has.
	kept map[string]bool
}

// A word is a run of letters or of digits. In a script without spaces it is a whole phrase.
type word struct {
	// lower is in lower case, with ' for any apostrophe.
	lower      string
	start, end int
	first      rune
	// capitals counts the word's upper-case letters.
	capitals int
	// opaque is set inside a Kept text, an address or a code.
	opaque bool
}

func (w word) number() bool { return unicode.IsDigit(w.first) }

func (w word) letters() int { return utf8.RuneCountInString(w.lower) }

// plain tells whether a word is part of the language, and not of a name, number or code.
func (w word) plain() bool { return w.capitals == 0 && !w.opaque && !w.number() }

func read(raw string, kept []string) text {
	t := text{raw: raw, words: split(raw)}
	t.has = make(map[string]bool, len(t.words))
	opaque := make([]bool, len(raw))
	t.kept = markKept(opaque, raw, kept)
	markCodes(opaque, raw)
	for i := range t.words {
		w := &t.words[i]
		w.opaque = opaque[w.start] && opaque[w.end-1]
		t.has[w.lower] = true
		t.size += size(w.lower)
	}
	return t
}

// split also parts Latin letters from others, as Korean and Chinese join them with no space.
func split(raw string) []word {
	found := make([]word, 0, len(raw)/5+1)
	for at := 0; at < len(raw); {
		first, width := utf8.DecodeRuneInString(raw[at:])
		if !alphanumeric(first) {
			at += width
			continue
		}
		w := word{start: at, first: first}
		for at < len(raw) {
			r, width := utf8.DecodeRuneInString(raw[at:])
			if r == '\'' || r == '’' {
				r, _ = utf8.DecodeRuneInString(raw[at+width:])
			} else if unicode.IsUpper(r) && continues(first, r) {
				w.capitals++
			}
			if !continues(first, r) {
				break
			}
			at += width
		}
		w.end = at
		w.lower = strings.ReplaceAll(strings.ToLower(raw[w.start:at]), "’", "'")
		found = append(found, w)
	}
	return found
}

func continues(first, r rune) bool {
	if unicode.IsDigit(first) {
		return unicode.IsDigit(r)
	}
	return unicode.IsLetter(r) && latin(r) == latin(first) || r > unicode.MaxLatin1 && unicode.IsMark(r)
}

func alphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// find gives the first of the text's own words that is in any of the lists, or "".
func (t text) find(lists ...*words.List) string {
	for _, w := range t.words {
		if !w.opaque && slices.ContainsFunc(lists, func(list *words.List) bool { return list.Has(w.lower) }) {
			return w.lower
		}
	}
	return ""
}

// capitalized counts the words that have a capital.
func (t text) capitalized() int {
	count := 0
	for _, w := range t.words {
		count += min(w.capitals, 1)
	}
	return count
}

// excerpt shortens a text for a reason.
func excerpt(raw string) string {
	const most = 40
	if runes := []rune(raw); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return raw
}

func countAny(raw, set string) int {
	count := 0
	for _, r := range raw {
		if !alphanumeric(r) && r != ' ' && strings.ContainsRune(set, r) {
			count++
		}
	}
	return count
}
