package check

import (
	"fmt"
	"strings"
	"unicode"
)

// WrongScript is a translation in letters that its language does not use.
const WrongScript = "wrong-script"

// A script is the letters of a writing system, or nil if they are unknown.
type script []*unicode.RangeTable

func (s script) has(r rune) bool { return s == nil || unicode.In(r, s...) }

// lacks tells whether r is a letter of some other script.
func (s script) lacks(r rune) bool {
	return !s.has(r) && unicode.IsLetter(r) && !unicode.Is(unicode.Common, r)
}

func latin(r rune) bool { return r <= unicode.MaxLatin1 || unicode.Is(unicode.Latin, r) }

func wrongScript(p *pair) string {
	var right, wrong float64
	var example string
	for _, w := range p.translation.words {
		switch {
		case w.opaque || w.number():
		case !strings.ContainsFunc(w.lower, p.to.script.lacks):
			right += size(w.lower)
			if !p.source.has[w.lower] && p.to.OtherScript.Has(w.lower) {
				return p.notInScript(w.lower)
			}
		case p.source.has[w.lower]:
			// Whether it should have been copied is for Untranslated to say.
		case !latin(w.first) && w.letters() > 1 && strings.ContainsFunc(w.lower, p.from.script.lacks):
			return p.notInScript(w.lower)
		case w.plain():
			wrong += size(w.lower)
			example = w.lower
		}
	}
	if wrong >= 4 && wrong > right {
		return p.notInScript(example)
	}
	return ""
}

func (p *pair) notInScript(word string) string {
	return fmt.Sprintf("%q is not in the script of %s", excerpt(word), p.to.Name())
}
