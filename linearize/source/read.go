// Package source reads a text for what it means, before it is linearized.
//
// Start with [Read], which undoes what scraping did to a text. [Split] cuts a long one into pieces
// that a model can take, and [Opaque] finds the parts that are not language. [Subject] and
// [Mentions] find where a text names its table's subject.
//
// Every function is pure and safe for concurrent use.
package source

import (
	"slices"
	"strings"
	"unicode"

	"xinfotabs/langs"
	"xinfotabs/langs/usage"
)

// Version changes whenever a function here may give another result.
const Version = 3 + usage.Version

// The flags of a Reading.
const (
	Respelled = "respelled" // a garbled word was mended
	Junk      = "junk"      // the text says nothing
	Spelling  = "spelling"  // the meaning rests on the source language's letters or words
)

// A Context is where a text stands. With only From, the text is a plain line.
type Context struct {
	From langs.Language
	// Key is the key of a value. It is empty for a title, a key or a hypothesis.
	Key string
	// Title is the table's title as the source has it. A text equal to it is read as the title.
	Title string
	// Table is the table's texts: its title, keys and values.
	Table      []string
	Hypothesis bool
}

// A Reading is a text as it was meant.
type Reading struct {
	Text  string
	Flags []string
	// Copy tells that Text is to be kept as it is, not translated.
	Copy bool
}

// A reader reads one text.
type reader struct {
	Context
	usage       *usage.Usage
	cell, title bool
}

// maxPasses bounds the mending of residue that other residue hid.
const maxPasses = 8

// Read undoes scraping residue, spells out shorthand and mends garbled names. Clean prose
// comes back unchanged, and so does the Text of a Reading.
func Read(text string, in Context) Reading {
	r := reader{Context: in, usage: usage.Of(in.From)}
	r.cell = !in.Hypothesis && (in.Key != "" || in.Title != "")
	r.title = r.cell && strings.TrimSpace(text) == strings.TrimSpace(in.Title)

	reading := Reading{Text: text}
	for range maxPasses {
		tidy := r.tidy(reading.Text)
		mended := r.respell(tidy)
		if mended != tidy {
			reading.Flags = []string{Respelled}
		}
		if mended == reading.Text {
			break
		}
		reading.Text = mended
	}
	if r.junk(text, reading.Text) {
		return Reading{Text: text, Flags: []string{Junk}, Copy: true}
	}
	switch {
	case in.Hypothesis && hasPhrase(reading.Text, r.usage.Spelling):
		reading.Flags = append(reading.Flags, Spelling)
	case !r.cell:
	case hasPhrase(in.Key, r.usage.WordingKeys):
		reading.Flags, reading.Copy = append(reading.Flags, Spelling), true
	default:
		reading.Copy = r.foreign(reading.Text)
	}
	return reading
}

func (r reader) tidy(text string) string {
	raw := text
	for _, step := range []func(string) string{r.unescape, r.dropNotes, r.dropHidden, r.closeLinks, r.restoreSigns, r.unglue, r.spellOut} {
		text = step(text)
	}
	// The spacing of a plain line is its writer's own, unless it shows other signs of scraping.
	if r.cell || r.Hypothesis || text != raw {
		text = r.respace(text)
	}
	return text
}

// junk is a hypothesis that cannot be a sentence, or a text that was nothing but residue.
func (r reader) junk(raw, read string) bool {
	if r.Hypothesis {
		letters := strings.TrimFunc(read, func(c rune) bool { return !unicode.IsLetter(c) })
		return len([]rune(head(letters))) < 2
	}
	return r.cell && strings.TrimSpace(raw) != "" && strings.Trim(read, " {}[]()<>,;") == ""
}

// foreign tells whether the key shows that its value is not in the table's language.
func (r reader) foreign(value string) bool {
	if hasPhrase(r.Key, r.usage.LinkKeys) {
		// "Official website" is language, and "Example.shop" is not.
		return !slices.ContainsFunc(strings.Fields(value), func(field string) bool {
			return !strings.ContainsAny(field, "./@") && strings.ContainsFunc(field, unicode.IsLetter)
		})
	}
	if hasPhrase(r.Key, r.usage.CopiedKeys) {
		return true
	}
	// A motto that stands beside a "Motto in English" is in some other language.
	key := strings.TrimSpace(r.Key)
	return key != "" && slices.ContainsFunc(r.Table, func(other string) bool {
		rest, ok := strings.CutPrefix(other, key)
		return ok && r.usage.WordingKeys.Has(strings.TrimSpace(rest))
	})
}
