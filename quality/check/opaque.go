package check

import (
	"index/suffixarray"
	"strings"
	"unicode"
)

// manyKept is the count of Kept texts from which an index is quicker than a search for each.
const manyKept = 32

// markKept marks the bytes of each Kept text, and gives those that it found.
func markKept(opaque []bool, raw string, kept []string) map[string]bool {
	if len(kept) == 0 {
		return nil
	}
	found, places := map[string]bool{}, searcher(raw, len(kept))
	for _, part := range kept {
		if part == "" || found[part] {
			continue
		}
		for _, at := range places(part, -1) {
			found[part] = true
			markAll(opaque[at:][:len(part)])
		}
	}
	return found
}

// searcher gives a function for some number of searches in a text. That gives up to n places of a
// part, or all if n is -1.
func searcher(raw string, searches int) func(part string, n int) []int {
	if searches >= manyKept {
		index := suffixarray.New([]byte(raw))
		return func(part string, n int) []int { return index.Lookup([]byte(part), n) }
	}
	return func(part string, n int) (places []int) {
		for from := 0; len(places) != n; from++ {
			at := strings.Index(raw[from:], part)
			if at < 0 || part == "" {
				break
			}
			from += at
			places = append(places, from)
		}
		return places
	}
}

// markCodes marks whatever looks like an address or a code.
func markCodes(opaque []bool, raw string) {
	at := 0
	for field := range strings.FieldsFuncSeq(raw, func(r rune) bool { return r <= ' ' || r > '~' }) {
		at += strings.Index(raw[at:], field)
		if code(field) {
			markAll(opaque[at:][:len(field)])
		}
		at += len(field)
	}
}

func markAll(opaque []bool) {
	for i := range opaque {
		opaque[i] = true
	}
}

// code tells whether text without spaces looks like an address, a tag or a placeholder.
func code(field string) bool {
	_, afterDot, _ := strings.Cut(field, ".")
	return strings.ContainsAny(field, "@#_{}=\\") || strings.Contains(field, "://") ||
		len(afterDot) > 1 && unicode.IsLower(rune(afterDot[0])) && unicode.IsLower(rune(afterDot[1]))
}
