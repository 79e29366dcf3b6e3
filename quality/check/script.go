package check

import (
	"fmt"
	"strings"
	"unicode"

	"xinfotabs/langs"
)

// WrongScript is a translation in letters that its language does not use.
const WrongScript = "wrong-script"

// A script is the letters of a writing system, or nil if they are unknown.
type script []*unicode.RangeTable

func scriptOf(language langs.Language) script {
	return map[string]script{
		"Arab": {unicode.Arabic}, "Armn": {unicode.Armenian}, "Beng": {unicode.Bengali},
		"Cyrl": {unicode.Cyrillic}, "Deva": {unicode.Devanagari}, "Ethi": {unicode.Ethiopic},
		"Geor": {unicode.Georgian}, "Grek": {unicode.Greek}, "Gujr": {unicode.Gujarati},
		"Guru": {unicode.Gurmukhi}, "Hans": {unicode.Han}, "Hant": {unicode.Han},
		"Hebr": {unicode.Hebrew}, "Jpan": {unicode.Han, unicode.Hiragana, unicode.Katakana},
		"Khmr": {unicode.Khmer}, "Knda": {unicode.Kannada}, "Kore": {unicode.Hangul, unicode.Han},
		"Laoo": {unicode.Lao}, "Latn": {unicode.Latin}, "Mlym": {unicode.Malayalam},
		"Mymr": {unicode.Myanmar}, "Orya": {unicode.Oriya}, "Sinh": {unicode.Sinhala},
		"Taml": {unicode.Tamil}, "Telu": {unicode.Telugu}, "Thai": {unicode.Thai}, "Tibt": {unicode.Tibetan},
	}[language.Script()]
}

func (s script) has(r rune) bool { return s == nil || unicode.In(r, s...) }

// lacks tells whether r is a letter of some other script.
func (s script) lacks(r rune) bool {
	return !s.has(r) && unicode.IsLetter(r) && !unicode.Is(unicode.Common, r)
}

func latin(r rune) bool { return r <= unicode.MaxLatin1 || unicode.Is(unicode.Latin, r) }

func (d *direction) sharedScript() bool { return d.from.Script() == d.to.Script() }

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
