// Package check finds what is wrong with a translation, from it and its source alone.
//
// Make one [Checker] for each direction with [New], and keep it. [Checker.Faults] gives the reasons to
// reject a translation. A false alarm costs a good translation, so each check speaks only on clear
// evidence; [Checker.Doubts] has the weaker signs, which package quality/risk can weigh.
//
// The package links lingua-go, whose models of 75 languages add 130 MB to a program.
package check

import (
	"strings"
	"sync"

	"xinfotabs/langs"
	"xinfotabs/langs/numeral"
	"xinfotabs/langs/usage"
	"xinfotabs/langs/words"
)

// Version changes whenever a Sample may get other faults.
const Version = 1 + usage.Version + words.Version + numeral.Version

// A Sample is a text and its translation.
type Sample struct {
	Source, Translation string
	// Kept are the names and opaque texts that are to stay as they are. No check takes them for
	// words of either language. A name may be transliterated into another script.
	Kept []string
}

// A Fault is a check that failed.
type Fault struct {
	// Name is one of this package's constants.
	Name string
	// Reason says what was found, for a person to read.
	Reason string
}

// A Checker checks translations in one direction. It is safe for concurrent use.
// Get one from New.
type Checker struct {
	direction func() *direction
}

// A direction is what the checks know of two languages.
type direction struct {
	from, to     side
	sharedScript bool
	identifier   identifier
}

type side struct {
	langs.Language
	*words.Lists
	script script
}

// A pair is a Sample as the checks read it.
type pair struct {
	*direction
	source, translation text
	kept                []string
	// ratio is the translation's length over the length that is expected of it.
	ratio float64
}

// A check gives the reason why a pair fails it, or "".
var checks = []struct {
	name   string
	reason func(*pair) string
}{
	{Untranslated, untranslated},
	{WrongScript, wrongScript},
	{WrongLanguage, wrongLanguage},
	{Loop, loop},
	{LostText, lostText},
	{InventedText, inventedText},
	{Number, number},
	{Brackets, brackets},
	{Negation, negation},
	{Opposite, opposite},
	{Gender, gender},
	{Marks, marks},
	{LostName, lostName},
	{Unrelated, unrelated},
}

// New makes a Checker. Nothing is loaded until a check needs it.
func New(from, to langs.Language) *Checker {
	return &Checker{sync.OnceValue(func() *direction {
		d := &direction{from: newSide(from), to: newSide(to), sharedScript: from.Script() == to.Script()}
		d.identifier = newIdentifier(d.from, d.to)
		return d
	})}
}

func newSide(language langs.Language) side {
	return side{language, words.For(language), usage.Letters(language)}
}

// Faults gives the checks that a sample fails, each once and in a fixed order, or nil.
func (c *Checker) Faults(sample Sample) []Fault {
	if reason := empty(sample); reason != "" {
		return []Fault{{Empty, reason}}
	}
	p := c.pair(sample)
	var faults []Fault
	for _, check := range checks {
		if reason := check.reason(p); reason != "" {
			faults = append(faults, Fault{check.name, reason})
		}
	}
	return faults
}

func (c *Checker) pair(sample Sample) *pair {
	p := &pair{
		direction:   c.direction(),
		source:      read(strings.TrimSpace(sample.Source), sample.Kept),
		translation: read(strings.TrimSpace(sample.Translation), sample.Kept),
		kept:        sample.Kept,
	}
	p.ratio = p.proportion(p.source.size, p.translation.size)
	return p
}
