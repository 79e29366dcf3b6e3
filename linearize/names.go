package linearize

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Span is a part of a text, in bytes.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Of gives that part of the text.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// An Entity is a name that a Tagger found.
type Entity struct {
	Span
	// Label is PER, ORG, LOC or MISC, as in CoNLL-2003.
	Label string `json:"label"`
}

// A Tagger finds named entities. It is safe for concurrent use.
type Tagger interface {
	// Tag gives the entities of each text, in the same order, as Spans of that text.
	// A batch may be of any size, and a text's entities do not depend on its batch mates.
	Tag(ctx context.Context, texts []string) ([][]Entity, error)

	// Signature covers all that decides the entities besides the text. It does no work.
	Signature() string

	// Close frees the model. It may be called more than once.
	Close() error
}

// Names chooses what to quote in a text: its entities, as whole words, in order and apart.
func Names(text string, entities []Entity) []Span {
	var names []Span
	for _, entity := range entities {
		// One word of MISC is mostly a nationality or a language, which must be translated.
		if entity.within(text) && (entity.Label != "MISC" || strings.ContainsFunc(entity.Of(text), unicode.IsSpace)) {
			names = append(names, entity.Span)
		}
	}
	return quotable(text, names)
}

func (s Span) within(text string) bool {
	return 0 <= s.Start && s.Start < s.End && s.End <= len(text) && utf8.ValidString(s.Of(text))
}

// quotable puts spans in order, joins those that touch, and drops any that would split a word.
func quotable(text string, spans []Span) []Span {
	var kept []Span
	for _, span := range slices.SortedFunc(slices.Values(spans), func(a, b Span) int { return cmp.Compare(a.Start, b.Start) }) {
		if !span.within(text) {
			continue
		}
		name := strings.TrimLeftFunc(span.Of(text), func(r rune) bool { return !inWord(r) })
		span.Start = span.End - len(name)
		span.End = span.Start + len(strings.TrimRightFunc(name, unicode.IsSpace))
		if !Translatable(name) || inWord(lastRune(text[:span.Start])) || inWord(firstRune(text[span.End:])) {
			continue
		}
		for len(kept) > 0 && span.Start <= kept[len(kept)-1].End {
			last := kept[len(kept)-1]
			span, kept = Span{Start: min(last.Start, span.Start), End: max(last.End, span.End)}, kept[:len(kept)-1]
		}
		kept = append(kept, span)
	}
	return kept
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}
