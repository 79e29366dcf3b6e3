package usage

import (
	"strings"
	"unicode"

	"xinfotabs/langs"
)

// scripts gives Unicode's names for the parts of each ISO 15924 script.
var scripts = map[string]string{
	"Arab": "Arabic", "Armn": "Armenian", "Beng": "Bengali", "Cyrl": "Cyrillic", "Deva": "Devanagari",
	"Ethi": "Ethiopic", "Geor": "Georgian", "Grek": "Greek", "Gujr": "Gujarati", "Guru": "Gurmukhi",
	"Hang": "Hangul", "Hans": "Han", "Hant": "Han Bopomofo", "Hebr": "Hebrew", "Jpan": "Han Hiragana Katakana",
	"Khmr": "Khmer", "Knda": "Kannada", "Kore": "Hangul Han", "Laoo": "Lao", "Latn": "Latin",
	"Mlym": "Malayalam", "Mong": "Mongolian", "Mymr": "Myanmar", "Orya": "Oriya", "Sinh": "Sinhala",
	"Taml": "Tamil", "Telu": "Telugu", "Tfng": "Tifinagh", "Thaa": "Thaana", "Thai": "Thai", "Tibt": "Tibetan",
}

// Letters gives the characters that a language is written in, or nil if they are not known.
func Letters(language langs.Language) []*unicode.RangeTable {
	var tables []*unicode.RangeTable
	for name := range strings.FieldsSeq(scripts[language.Script()]) {
		tables = append(tables, unicode.Scripts[name])
	}
	return tables
}
