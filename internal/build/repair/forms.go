package repair

import (
	"regexp"
	"slices"
	"strings"

	"xinfotabs/langs/numeral"
	"xinfotabs/linearize"
)

// Retries search at least this widely. Terms need more beams, as they share them out.
const (
	retryBeam = 4
	termsBeam = 6
)

// A form gives tries whose translations, joined, are the unit's. It gives none if it does not apply.
type form struct {
	name  string
	tries func(Translator, Unit) []try
}

const constrainedForm = "constrained"

// forms is in order of cost, and of how much context the model is left.
var forms = []form{
	{"marked", Translator.marked},
	{"bare", Translator.bare},
	{constrainedForm, Translator.constrained},
	{"stand-ins", Translator.hidden},
	{"pieces", Translator.pieces},
}

// longestQuoted is the most words of a text whose names are quoted. A longer one shows what its
// names are, and quotes only harm its grammar.
const longestQuoted = 16

func (t Translator) marked(u Unit) []try {
	u, hidden := hide(u, isOpaque)
	line := linearize.Line{Frame: u.Frame, Text: u.Text}
	for _, term := range u.Terms {
		if term.Kind != Opaque && term.Kind != Preferred && !t.Style.NoQuotes && len(strings.Fields(u.Text)) <= longestQuoted {
			line.Names = append(line.Names, term.Span)
		}
	}
	return []try{t.newTry(line, u.Prefix, hidden, 0)}
}

func (t Translator) bare(u Unit) []try {
	u, hidden := hide(u, isOpaque)
	return []try{t.newTry(linearize.Line{Text: u.Text}, "", hidden, retryBeam)}
}

// constrained has the decoder write each term and figure.
func (t Translator) constrained(u Unit) []try {
	if !t.Backend.Info().HonoursTerms {
		return nil
	}
	u, hidden := hide(t.withFigures(u, anyFigure), isOpaque)
	attempt := t.newTry(linearize.Line{Frame: u.Frame, Text: u.Text}, u.Prefix, hidden, termsBeam)
	for _, term := range u.Terms {
		if term.Kind == Opaque {
			term.Rendering = u.Text[term.Start:term.End]
		}
		if term.Kind != Free && !slices.Contains(attempt.request.Terms, term.Rendering) {
			attempt.request.Terms = append(attempt.request.Terms, term.Rendering)
		}
	}
	if len(attempt.request.Terms) == 0 {
		return nil
	}
	return []try{attempt}
}

// hidden keeps every required term and figure from the model.
func (t Translator) hidden(u Unit) []try {
	u, hidden := hide(t.withFigures(u, groupedFigure), Term.required)
	return []try{t.newTry(linearize.Line{Text: u.Text}, "", hidden, retryBeam)}
}

// pieces gives each clause, bracket and item alone, and keeps the text's own quotes and pipes,
// and what is not language, from a model that loses them.
func (t Translator) pieces(u Unit) (tries []try) {
	var pieces []Unit
	for _, item := range u.split(t.From, true) {
		pieces = append(pieces, item.aroundOpaque()...)
	}
	for _, piece := range pieces {
		if written, ok := t.direct(piece); ok {
			tries = append(tries, try{written: written})
			continue
		}
		piece, hidden := hide(t.withFigures(piece, groupedFigure), Term.required)
		for _, text := range linearize.Pieces(piece.Text) {
			own := hidden.within(text)
			if own.leaveWords(text) {
				tries = append(tries, t.newTry(linearize.Line{Text: text}, "", own, retryBeam))
			} else {
				written, _ := own.restore(text)
				tries = append(tries, try{written: written})
			}
		}
	}
	return tries
}

// withFigures makes a term of each date and amount, and of the other figures that match.
func (t Translator) withFigures(u Unit, others *regexp.Regexp) Unit {
	u.Terms = slices.Clone(u.Terms)
	for _, at := range numeral.Spans(u.Text, t.From) {
		if written, ok := numeral.Write(u.Text[at[0]:at[1]], t.From, t.To); ok {
			u.Add(linearize.Span{Start: at[0], End: at[1]}, Exact, written)
		}
	}
	for _, at := range others.FindAllStringIndex(u.Text, -1) {
		figure := u.Text[at[0]:at[1]]
		u.Add(linearize.Span{Start: at[0], End: at[1]}, Exact, numeral.Conform(u.Text, figure, t.From, t.To))
	}
	return u
}

// A stand-in would spoil the grammar of a year or an ordinal, which a constraint does not.
var (
	anyFigure     = regexp.MustCompile(`\b\d+(?:[.,]\d+)*`)
	groupedFigure = regexp.MustCompile(`\b\d+(?:[.,]\d{3})+\b`)
)

func isOpaque(t Term) bool { return t.Kind == Opaque }
