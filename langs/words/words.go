// Package words holds the short word lists by which a translation is checked without a model.
// [For] gives a language's lists, which package quality/check applies.
//
// The lists are model-labelled: a language model wrote them, and no native speaker has read
// them. data/README.md says what each holds.
package words

import (
	"embed"
	"strconv"
	"strings"

	"xinfotabs/langs"
)

// Version changes whenever a list does.
const Version = 3

//go:embed data/*.txt
var data embed.FS

// Lists is what is known of one language. Any list may be empty.
type Lists struct {
	// Common are everyday words that close languages neither share nor borrow.
	Common List
	// Homographs are words of the language that are spelled as Common ones of English.
	Homographs List
	// Minor are the words that stay in lower case inside a name or title.
	Minor List
	// Borrowed are the words that other languages take over as they are.
	Borrowed List
	// Dangling are words on which no sentence ends.
	Dangling List
	// Conjunctions may stand for a list's comma.
	Conjunctions List
	// Doubled are words that grammar may put twice in a row.
	Doubled List
	// Negations surely negate, and Negatives may stand for one: without, fail, unknown.
	Negations, Negatives List
	// Undoing are words that a prefix or suffix has turned into their opposite: unknown.
	Undoing List
	// Male and Female surely tell a person's gender. MaybeMale and MaybeFemale may.
	Male, Female, MaybeMale, MaybeFemale List
	// Meaning holds the words for each meaning in Opposites.
	Meaning map[string]*List
	// OtherScript are words with letters that are of the language's script in Unicode only:
	// traditional characters in simplified Chinese, Ukrainian letters in Russian.
	OtherScript List
	// Neighbours are the languages that a multilingual model may slip into.
	Neighbours []langs.Language
	// CapitalNouns is set if every noun has a capital, which then marks no name.
	CapitalNouns bool
	// Length is the usual length of a text over that of its English, or 0 if unknown.
	Length float64
}

// For reads a language's lists. Callers keep the result, as each call parses them anew.
func For(language langs.Language) *Lists {
	code := language.Base().String()
	entries := read(code)
	list := func(name string) List { return newList(entries[name]) }
	lists := &Lists{
		Common: list("common"), Homographs: list("homographs"),
		Minor: list("minor"), Borrowed: list("borrowed"),
		Dangling: list("dangling"), Conjunctions: list("conjunctions"), Doubled: list("doubled"),
		Negations: list("negations"), Negatives: list("negatives"), Undoing: list("undoing"),
		Male: list("male"), MaybeMale: list("maybe-male"),
		Female: list("female"), MaybeFemale: list("maybe-female"),
		Meaning:     meanings(entries),
		OtherScript: list("not-" + language.Script()), CapitalNouns: entries["capitals"] != nil,
	}
	for _, neighbour := range read("neighbours")[code] {
		lists.Neighbours = append(lists.Neighbours, langs.MustParse(neighbour))
	}
	for _, length := range entries["length"] {
		lists.Length, _ = strconv.ParseFloat(length, 64)
	}
	return lists
}

// read gathers a file's lines, `name: word word`, by name. A missing file has none.
func read(name string) map[string][]string {
	text, _ := data.ReadFile("data/" + name + ".txt")
	entries := map[string][]string{}
	for line := range strings.Lines(string(text)) {
		if name, rest, ok := strings.Cut(line, ":"); ok && !strings.HasPrefix(line, "#") {
			entries[name] = append(entries[name], strings.Fields(rest)...)
		}
	}
	return entries
}
