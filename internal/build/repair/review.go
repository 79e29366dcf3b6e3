package repair

import (
	"strings"

	"xinfotabs/langs"
	"xinfotabs/langs/numeral"
	"xinfotabs/linearize/source"
	"xinfotabs/quality/check"
)

// A Reviewer checks translations that were made elsewhere. It is safe for concurrent use.
type Reviewer struct {
	from    langs.Language
	checker *check.Checker
}

// NewReviewer gives the Reviewer of one direction.
func NewReviewer(from, to langs.Language) Reviewer { return Reviewer{from, check.New(from, to)} }

// Faults gives the checks that a translation fails. Its maker may have gone by the source as it
// stands or as it was meant, so the kinder of the two holds.
func (r Reviewer) Faults(raw, meant, translation string) []check.Fault {
	faults := r.faults(raw, translation)
	if len(faults) > 0 && meant != raw {
		if other := r.faults(meant, translation); len(other) < len(faults) {
			return other
		}
	}
	return faults
}

func (r Reviewer) faults(text, translation string) []check.Fault {
	sample := check.Sample{Source: text, Translation: translation}
	for _, at := range source.Opaque(text, r.from) {
		if opaque := text[at.Start:at.End]; strings.Contains(translation, opaque) {
			sample.Kept = append(sample.Kept, opaque)
		}
	}
	return r.checker.Faults(sample)
}

// CellFaults holds a table's cell to more than a sentence: people have no reason to add quotes
// there, or to write a figure in words.
func (r Reviewer) CellFaults(raw, meant, translation string) []check.Fault {
	const marks = `"“”„«»「」|`
	faults := r.Faults(raw, meant, translation)
	switch {
	case len(faults) > 0:
	case strings.ContainsAny(translation, marks) && !strings.ContainsAny(raw, marks+"'"):
		faults = append(faults, check.Fault{Name: check.Marks, Reason: "quotes are added"})
	case !numeral.Digits(raw, translation) && !numeral.Digits(meant, translation):
		faults = append(faults, check.Fault{Name: check.Number, Reason: errDigits.Error()})
	}
	return faults
}

// Doubts gives the weaker signs of a fault, by the source as it was meant.
func (r Reviewer) Doubts(meant, translation string) []check.Fault {
	return r.checker.Doubts(check.Sample{Source: meant, Translation: translation})
}

// Holds tells whether a text has a name, perhaps with other endings.
func Holds(text, name string) bool {
	return strings.Contains(Letters(text), Letters(name)) || hasStems(strings.ToLower(text), name)
}
