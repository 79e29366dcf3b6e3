// Package glossary gives settled renderings of infobox keys, categories and whole values:
// the user's own, then the built-in ones, then CLDR's names of countries and languages.
//
// Start with [Builtin], and ask [Glossary.Key] before a model, which sees too little of a bare key.
// [Parse] and [Glossary.With] put a user's file in front.
package glossary

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"xinfotabs/langs"
)

// A Glossary answers for one direction. It never changes, and is safe for concurrent use.
// Get one from Builtin.
type Glossary struct {
	to      langs.Language
	users   []sheet // in order of authority
	builtin func() builtin
}

// With returns a glossary in which the file's entries come first. A nil file adds nothing.
func (g *Glossary) With(file *File) *Glossary {
	if file == nil {
		return g
	}
	return &Glossary{g.to, append([]sheet{file.sheet(g.to)}, g.users...), g.builtin}
}

// Key gives a key's renderings in the sense that it has in the category, best first, or nil.
// A bracket of figures that ends the key, as in "Population (2011)", is carried over.
func (g *Glossary) Key(category, key string) []string {
	b := g.builtin()
	stem, figures := cutFigures(key)
	q := query{kind: keyKind, categories: b.spellings(category)}
	var renderings []string
	for _, s := range append(slices.Clip(g.users), b.sheet) {
		found, suffix := s.find(q, key), ""
		if found == nil && figures != "" {
			found, suffix = s.find(q, stem), " "+figures
		}
		for _, rendering := range found {
			if !slices.Contains(renderings, rendering+suffix) {
				renderings = append(renderings, rendering+suffix)
			}
		}
	}
	return renderings
}

// Category gives a category's rendering.
func (g *Glossary) Category(category string) (string, bool) {
	b := g.builtin()
	spellings := b.spellings(category)
	for _, s := range append(slices.Clip(g.users), b.sheet) {
		for _, spelling := range spellings {
			if found := s.find(query{kind: categoryKind, categories: spellings}, spelling); found != nil {
				return found[0], true
			}
		}
	}
	return "", false
}

// Value gives the rendering of a whole value or list item under a key. It has none for a
// word whose form depends on a person's gender: ValueFor has those.
func (g *Glossary) Value(category, key, text string) (string, bool) {
	rendering, ok := g.ValueFor(category, key, text, false)
	if other, _ := g.ValueFor(category, key, text, true); other != rendering {
		return "", false
	}
	return rendering, ok
}

// ValueFor is Value for a subject whose gender is known. A user's rendering comes as it was
// written. A built-in one comes as it reads in a sentence, with a capital if text has one.
func (g *Glossary) ValueFor(category, key, text string, female bool) (string, bool) {
	b := g.builtin()
	if len(g.users) == 0 && !b.mayKnow(text) {
		return "", false
	}
	q := query{kind: valueKind, categories: b.spellings(category), keys: b.scopes(key), gender: masculine}
	if female {
		q.gender = feminine
	}
	for _, s := range g.users {
		if found := s.find(q, text); found != nil {
			return found[0], true
		}
	}
	if found := b.sheet.find(q, text); found != nil {
		return capitalizeLike(text, found[0]), true
	}
	if name := b.name(q.keys, text); name != "" {
		return capitalizeLike(text, name), true
	}
	return "", false
}

// Place gives the local name of something that is known to be a place, whatever its key.
func (g *Glossary) Place(category, name string) (string, bool) {
	return g.Value(category, placeGroup, name)
}

// HoldsPlaces tells whether a key's values, or a category's subjects, are places.
func (g *Glossary) HoldsPlaces(key string) bool {
	return slices.Contains(g.builtin().scopes(key), placeGroup)
}

// HoldsNames tells whether the capitalised items under a key are proper names.
func (g *Glossary) HoldsNames(key string) bool {
	return slices.Contains(g.builtin().scopes(key), nameGroup)
}

// capitalizeLike leaves alone the scripts, such as Georgian, that have no title case.
func capitalizeLike(source, rendering string) string {
	if first, _ := utf8.DecodeRuneInString(strings.TrimSpace(source)); !unicode.IsUpper(first) {
		return rendering
	}
	first, size := utf8.DecodeRuneInString(rendering)
	return string(unicode.ToTitle(first)) + rendering[size:]
}
