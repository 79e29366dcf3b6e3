package repair

import (
	"strings"
	"unicode"
)

// Alike tells whether two texts differ in nothing but capitals, spaces and punctuation.
func Alike(a, b string) bool { return Letters(a) == Letters(b) }

// Letters is what Alike compares.
func Letters(text string) string {
	return strings.ToLower(strings.Join(strings.FieldsFunc(text, notInWord), ""))
}

func notInWord(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }
