package check

import (
	"fmt"
	"strings"
	"unicode"
)

// LostName is a Kept text of the source that is not in the translation.
const LostName = "lost-name"

func lostName(p *pair) string {
	var squeezed func(part string, n int) []int
	for _, kept := range p.kept {
		if !p.source.kept[kept] || p.translation.kept[kept] {
			continue
		}
		if squeezed == nil {
			squeezed = searcher(squeeze(p.translation.raw), len(p.kept))
		}
		name := !code(kept) && strings.ContainsFunc(kept, func(r rune) bool { return unicode.IsLetter(r) && p.from.script.has(r) })
		if !name || p.sharedScript && squeezed(stem(squeeze(kept)), 1) == nil {
			return fmt.Sprintf("%q is lost", excerpt(kept))
		}
	}
	return ""
}

// squeeze leaves letters and digits, as German joins the words of a name with hyphens.
func squeeze(raw string) string {
	return strings.Map(func(r rune) rune {
		if alphanumeric(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, raw)
}

// stem drops the last vowel of a name, which a case ending may replace: Maria, Mariei.
func stem(name string) string {
	if runes := []rune(name); len(runes) > 4 && strings.ContainsRune("aeoаеояй", runes[len(runes)-1]) {
		return string(runes[:len(runes)-1])
	}
	return name
}
