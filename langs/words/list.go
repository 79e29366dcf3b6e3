package words

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A List is a set of words, some given only by their start, end or middle.
type List struct {
	whole                                     map[string]bool
	starts, prefixes, ends, middles, excepted []string
}

func newList(entries []string) List {
	list := List{whole: make(map[string]bool, len(entries))}
	for _, entry := range entries {
		core := strings.Trim(entry, "*!-")
		switch first, last := entry[0], entry[len(entry)-1]; {
		case first == '!':
			list.excepted = append(list.excepted, core)
		case first == '*' && last == '*':
			list.middles = append(list.middles, core)
		case first == '*':
			list.ends = append(list.ends, core)
		case last == '-':
			list.prefixes = append(list.prefixes, core)
		case last == '*':
			list.starts = append(list.starts, core)
		default:
			list.whole[core] = true
		}
	}
	return list
}

// Empty tells whether the language lacks this list.
func (l *List) Empty() bool {
	return len(l.whole)+len(l.starts)+len(l.prefixes)+len(l.ends)+len(l.middles) == 0
}

// Has tells whether a word is listed. The word is in lower case, with ' for its apostrophe.
// In a script without spaces it is a whole run of letters.
func (l *List) Has(word string) bool {
	if l.whole[word] {
		return true
	}
	for _, part := range l.excepted {
		word = strings.ReplaceAll(word, part, " ")
	}
	return slices.ContainsFunc(l.starts, func(part string) bool { return strings.HasPrefix(word, part) }) ||
		slices.ContainsFunc(l.prefixes, func(part string) bool { return prefixed(word, part) }) ||
		slices.ContainsFunc(l.ends, func(part string) bool { return strings.HasSuffix(word, part) }) ||
		slices.ContainsFunc(l.middles, func(part string) bool { return strings.Contains(word, part) })
}

// prefixed asks for a word's worth of letters after the prefix: unknown, but not until.
func prefixed(word, prefix string) bool {
	rest, ok := strings.CutPrefix(word, prefix)
	return ok && utf8.RuneCountInString(rest) >= 4
}
