// Package reword finds other words for an English statement about a table, and tells which
// changes would put its label at risk.
package reword

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"xinfotabs/linearize"
)

// A Statement is a text, word by word.
type Statement struct {
	Text  string
	words []word
}

type word struct {
	linearize.Span
	lower string
	// denied is the verb that a contracted "not" is joined to, as it is spelled there.
	denied string
	guard  Guard
	// minor is set for an article, a preposition or the like, which has no synonym.
	minor bool
}

// token matches n't with its verb, a word, a figure, or a sign that is part of an amount or a comparison.
var token = regexp.MustCompile(`(?i)\pL+ ?n['’]t\b|\pN+(?:[.,]\pN+)*|[\pL\pM]+|[\p{Sc}\p{Sm}%°#]|\B[-−]`)

// Read finds a statement's words, and what guards each.
func (r *Reader) Read(text string, table Table) Statement {
	s := Statement{Text: text}
	for _, at := range token.FindAllStringIndex(text, -1) {
		spelled := text[at[0]:at[1]]
		w := word{Span: linearize.Span{Start: at[0], End: at[1]}, lower: strings.ToLower(strings.ReplaceAll(spelled, "’", "'"))}
		if strings.HasSuffix(w.lower, "n't") || w.lower == "cannot" {
			w.lower, w.denied = "not", strings.TrimSpace(w.lower[:len(w.lower)-len("not")])
		}
		w.guard, w.minor = r.guard(w.lower), r.minor[w.lower] && spelled != "S" // That of U.S. is no possessive.
		switch {
		case w.guard != "" || w.minor:
		case spelled != strings.ToLower(spelled):
			w.guard = Name
		case slices.ContainsFunc(r.baseForms(w.lower), func(form string) bool { return table[form] }):
			w.guard = Cell
		}
		s.words = append(s.words, w)
	}
	// "The most successful" is not "most successful", and a title's minor words are part of it.
	for i := len(s.words) - 2; i >= 0; i-- {
		w, next := &s.words[i], s.words[i+1]
		capital := unicode.IsUpper(rune(text[w.Start])) && (i > 0 || next.guard == Name)
		if w.minor && (capital || w.lower == "s" || next.guard != "" && listed(looseWords, w.lower)) {
			w.guard = Grammar
		}
	}
	return s
}

// Names finds the runs of words with capitals, which a translator is to copy.
func (s Statement) Names() (names []string) {
	var spans []linearize.Span
	for _, w := range s.words {
		if last := len(spans) - 1; w.guard == Name && last >= 0 && w.Start-spans[last].End <= 1 {
			spans[last].End = w.End
		} else if w.guard == Name {
			spans = append(spans, w.Span)
		}
	}
	for _, at := range spans {
		names = append(names, s.Text[at.Start:at.End])
	}
	return names
}
