package repair

import (
	"slices"
	"strings"

	"xinfotabs/langs"
	"xinfotabs/linearize"
	"xinfotabs/linearize/source"
)

// A Unit is a text to translate, with all that was settled about it beforehand.
type Unit struct {
	Text  string          `json:"text"`
	Frame linearize.Frame `json:"frame,omitempty"`
	// Prefix is the settled translation of the frame, for a backend that honours one.
	Prefix string `json:"prefix,omitempty"`
	// Terms are in order and apart.
	Terms []Term `json:"terms,omitempty"`
	// Unlike holds the translations of other texts, which this one's must not equal.
	Unlike []string `json:"unlike,omitempty"`
}

// A Term is a part of a text that needs care.
type Term struct {
	linearize.Span
	Kind      Kind   `json:"kind"`
	Rendering string `json:"rendering,omitempty"`
}

// A Kind says how strictly a Term's Rendering is held to.
type Kind string

// The kinds of Term.
const (
	// Opaque is not language, and no model sees it.
	Opaque Kind = "opaque"
	// Exact must stand in the translation as it is.
	Exact Kind = "exact"
	// Inflected must too, but grammar may change the endings of its words.
	Inflected Kind = "inflected"
	// Preferred is like Inflected, but gives way if the model cannot work it in.
	Preferred Kind = "preferred"
	// Free is a name that has no Rendering, and is only quoted.
	Free Kind = "free"
)

// Add puts a term in its place, unless it overlaps one that is there already.
func (u *Unit) Add(span linearize.Span, kind Kind, rendering string) {
	at, _ := slices.BinarySearchFunc(u.Terms, span.Start, func(t Term, start int) int { return t.Start - start })
	if (at == 0 || u.Terms[at-1].End <= span.Start) && (at == len(u.Terms) || span.End <= u.Terms[at].Start) {
		u.Terms = slices.Insert(u.Terms, at, Term{span, kind, rendering})
	}
}

func (u Unit) isValue() bool { return len(u.Frame) > 1 }

func (t Term) required() bool { return t.Kind != Preferred && t.Kind != Free }

// split gives pieces that can be translated apart, and cuts no term.
func (u Unit) split(from langs.Language, finely bool) []Unit {
	var whole []linearize.Span
	for _, term := range u.Terms {
		whole = append(whole, term.Span)
	}
	return u.into(source.SplitAround(u.Text, from, finely, whole))
}

// aroundOpaque makes each Opaque term a piece of its own.
func (u Unit) aroundOpaque() []Unit {
	var texts []string
	done := 0
	for _, term := range u.Terms {
		if term.Kind == Opaque {
			texts, done = append(texts, u.Text[done:term.Start], u.Text[term.Start:term.End]), term.End
		}
	}
	return u.into(append(texts, u.Text[done:]))
}

// into takes texts that, joined, are the unit's.
func (u Unit) into(texts []string) (pieces []Unit) {
	start, terms := 0, u.Terms
	for _, text := range texts {
		piece := Unit{Text: text, Frame: u.Frame, Prefix: u.Prefix, Unlike: u.Unlike}
		for ; len(terms) > 0 && terms[0].End <= start+len(text); terms = terms[1:] {
			term := terms[0]
			if term.Start, term.End = term.Start-start, term.End-start; term.Start >= 0 {
				piece.Terms = append(piece.Terms, term)
			}
		}
		pieces, start = append(pieces, piece), start+len(text)
	}
	return pieces
}

// rewrite replaces the text between terms and the terms themselves, and keeps their spans right.
func (u Unit) rewrite(between func(string) string, term func(t Term, text string) string) Unit {
	var text strings.Builder
	terms, done := slices.Clone(u.Terms), 0
	for i, t := range u.Terms {
		text.WriteString(between(u.Text[done:t.Start]))
		terms[i].Start = text.Len()
		text.WriteString(term(t, u.Text[t.Start:t.End]))
		terms[i].End, done = text.Len(), t.End
	}
	u.Text, u.Terms = text.String()+between(u.Text[done:]), terms
	return u
}

func unchanged(text string) string { return text }
