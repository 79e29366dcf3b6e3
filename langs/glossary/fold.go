package glossary

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// fold drops what makes no difference to a term: case, width, spacing, invisible marks, "(s)", a
// closing colon and a hyphen or dash after a letter. Other signs stay, as C and C++ differ.
func fold(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		text = norm.NFC.String(width.Fold.String(text))
	}
	var previous rune
	text = strings.Map(func(r rune) rune {
		before := previous
		switch previous = r; {
		case unicode.IsLetter(r):
		case unicode.IsLetter(before) && unicode.In(r, unicode.Hyphen, unicode.Pd) || unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
			return -1
		case r == '’':
			return '\''
		}
		return unicode.ToLower(r)
	}, text)
	return strings.TrimSuffix(strings.ReplaceAll(text, "(s)", ""), ":")
}

// forms are the folded terms that text may stand for: "Spouse(s)" is Spouse, or else Spouses.
func forms(text string) []string {
	if strings.Contains(text, "(s)") {
		return []string{fold(text), fold(strings.ReplaceAll(text, "(s)", "s"))}
	}
	return []string{fold(text)}
}

// cutFigures splits off a closing bracket that has digits and no letters.
func cutFigures(key string) (stem, figures string) {
	key = strings.TrimSpace(key)
	open := strings.LastIndexByte(key, '(')
	if open <= 0 || !strings.HasSuffix(key, ")") ||
		strings.ContainsFunc(key[open:], unicode.IsLetter) || !strings.ContainsFunc(key[open:], unicode.IsDigit) {
		return key, ""
	}
	return key[:open], key[open:]
}
