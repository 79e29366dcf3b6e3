// Package usage holds the habits of written languages that a reader must know: their
// abbreviations, infobox shorthand, honorifics and gendered words. [Of] gives a language's lists,
// which package linearize/source applies.
//
// The lists are model-labelled: a language model wrote them, and no native speaker has checked them.
package usage

import (
	"embed"
	"io/fs"
	"path"
	"strings"
	"sync"

	"xinfotabs/langs"
)

// Version changes whenever a list does.
const Version = 2

//go:embed data/*.tsv
var data embed.FS

// A Set holds words or phrases, in lower case.
type Set map[string]bool

// Has tells whether the set holds the text, in any case.
func (s Set) Has(text string) bool { return s[strings.ToLower(text)] }

// A Shorthand is one reading of an abbreviation.
type Shorthand struct {
	// Place is where it has this reading: "year" or "date" at the head of a note and before
	// one, "number" before a number, "after" after one, "alone" in brackets, "last" in
	// them, or "any".
	Place string
	// Key, if not empty, must be part of the row's key, in lower case.
	Key   string
	Words string
}

// A Usage is one language's lists. Any may be empty. It must not be changed.
type Usage struct {
	// Shorthand gives an abbreviation's readings, most particular first.
	Shorthand map[string][]Shorthand

	Abbreviations Set // whose full stop seldom ends a sentence, without that stop
	Numbered      Set // abbreviations only before a number: No. 5
	Ordinals      Set // endings of ordinal numbers; "." where a full stop makes one
	Months        Set
	Languages     Set // as they label a native name
	Contractions  Set
	Notes         Set // that editors leave in square brackets
	Versions      Set // that come before a version number

	Honorifics Set // before a name
	Suffixes   Set // after a name: honours, degrees and company forms
	Kinds      Set // that a name may go without, at either end: Republic of, City
	Joiners    Set // that open a title's second line: at the
	Openers    Set // that open a sentence and are no first name
	Whole      Set // that only seem to end in a joiner: Defeat the

	PersonKeys  Set // that only a person's table has
	CopiedKeys  Set // parts of keys whose values are not in the language
	LinkKeys    Set // parts of keys whose values are addresses
	WordingKeys Set // parts of keys that ask for this language's very words
	Spelling    Set // that show a claim to be about letters or sounds

	She, He      Set // pronouns
	Woman, Man   Set // that give the gender of whoever they describe
	OtherPersons Set // after which a pronoun may be someone else's
}

// Of gives a language's lists.
func Of(language langs.Language) *Usage {
	if load, ok := loaders()[language.Base().String()]; ok {
		return load()
	}
	return &none
}

// Any gives all languages' lists as one, for a text whose language is not known.
func Any() *Usage { return merged() }

var none Usage

var files = sync.OnceValue(func() []string {
	names, _ := fs.Glob(data, "data/*.tsv")
	return names
})

var merged = sync.OnceValue(func() *Usage { return parse(files()...) })

var loaders = sync.OnceValue(func() map[string]func() *Usage {
	byCode := map[string]func() *Usage{}
	for _, name := range files() {
		byCode[strings.TrimSuffix(path.Base(name), ".tsv")] = sync.OnceValue(func() *Usage { return parse(name) })
	}
	return byCode
})

// parse reads lines of `list TAB item|item`, and of `shorthand TAB short TAB words TAB place [TAB key]`.
func parse(names ...string) *Usage {
	u := &Usage{Shorthand: map[string][]Shorthand{}}
	sets := map[string]*Set{
		"abbreviations": &u.Abbreviations, "numbered": &u.Numbered, "ordinals": &u.Ordinals, "months": &u.Months,
		"languages": &u.Languages, "contractions": &u.Contractions, "notes": &u.Notes, "versions": &u.Versions,
		"honorifics": &u.Honorifics, "suffixes": &u.Suffixes, "kinds": &u.Kinds, "joiners": &u.Joiners, "openers": &u.Openers, "whole": &u.Whole,
		"person keys": &u.PersonKeys, "copied keys": &u.CopiedKeys, "link keys": &u.LinkKeys,
		"wording keys": &u.WordingKeys, "spelling": &u.Spelling,
		"she": &u.She, "he": &u.He, "woman": &u.Woman, "man": &u.Man, "other persons": &u.OtherPersons,
	}
	for _, set := range sets {
		*set = Set{}
	}
	for _, name := range names {
		text, err := data.ReadFile(name)
		if err != nil {
			panic(err)
		}
		for line := range strings.Lines(string(text)) {
			switch cells := append(strings.Split(strings.TrimSpace(line), "\t"), ""); {
			case cells[0] == "" || cells[0][0] == '#':
			case cells[0] == "shorthand":
				u.Shorthand[cells[1]] = append(u.Shorthand[cells[1]], Shorthand{Words: cells[2], Place: cells[3], Key: cells[4]})
			default:
				for item := range strings.SplitSeq(strings.ToLower(cells[1]), "|") {
					(*sets[cells[0]])[item] = true
				}
			}
		}
	}
	return u
}
