package reword

import (
	"slices"
	"strings"
	"unicode"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/wordnet"
	"xinfotabs/langs"
	"xinfotabs/langs/words"
)

// A Guard is the reason that a word must stay as it is. It is empty for a word that may change.
type Guard string

// The guards, as a summary names them.
const (
	Number     Guard = "number"
	Name       Guard = "name"
	Cell       Guard = "table cell"
	Negation   Guard = "negation"
	Comparison Guard = "comparison"
	// Logic covers quantifiers, modal verbs, gender, and words of time and place such as since and outside.
	Logic Guard = "word of logic"
	// Grammar is for the minor words, few of which may change: not "was" to "is", nor "made by" to "made from".
	Grammar Guard = "tense, article or preposition"
)

// Guards lists them all.
var Guards = []Guard{Number, Name, Cell, Negation, Comparison, Logic, Grammar}

// A Reader reads statements. It is not safe for concurrent use.
type Reader struct {
	wordnet *wordnet.WordNet
	lists   *words.Lists
	guards  map[string]Guard
	minor   map[string]bool
	// These remember what WordNet said of each word.
	lemmas map[string]Lemma
	bases  map[string][]string
	terms  map[string]bool
}

// NewReader gives a Reader.
func NewReader(w *wordnet.WordNet) *Reader {
	r := &Reader{
		wordnet: w, lists: words.For(langs.English), guards: map[string]Guard{}, minor: map[string]bool{},
		lemmas: map[string]Lemma{}, bases: map[string][]string{}, terms: map[string]bool{},
	}
	for guard, list := range map[Guard]string{Number: numberWords, Negation: negativeWords, Comparison: comparingWords, Logic: logicWords} {
		for word := range strings.FieldsSeq(list) {
			r.guards[word] = guard
		}
	}
	for word := range strings.FieldsSeq(minorWords) {
		r.minor[word] = true
	}
	return r
}

// A Table holds the base forms of a table's words.
type Table map[string]bool

// Table reads a table's title, keys, values and legend.
func (r *Reader) Table(table dataset.Table) Table {
	texts, found := []string{table.Title, table.Legend}, Table{}
	for _, cell := range table.Cells {
		texts = append(texts, cell.Text)
	}
	for _, word := range token.FindAllString(strings.ToLower(strings.Join(texts, " ")), -1) {
		if !found[word] {
			for _, form := range r.baseForms(word) {
				found[form] = true
			}
		}
	}
	return found
}

func (r *Reader) baseForms(word string) []string {
	if r.bases[word] == nil {
		r.bases[word] = slices.Concat([]string{word}, r.wordnet.Lemmas(word, wordnet.Noun), r.wordnet.Lemmas(word, wordnet.Verb))
	}
	return r.bases[word]
}

func (r *Reader) guard(word string) Guard {
	switch {
	case r.guards[word] != "":
		return r.guards[word]
	case !strings.ContainsFunc(word, unicode.IsLetter):
		return Number
	case r.lists.Negations.Has(word) || r.lists.Undoing.Has(word):
		return Negation
	case r.lists.Male.Has(word) || r.lists.Female.Has(word):
		return Logic
	case (strings.HasSuffix(word, "er") || strings.HasSuffix(word, "est")) &&
		slices.ContainsFunc(r.wordnet.Lemmas(word, wordnet.Adjective), func(lemma string) bool { return lemma != word }):
		return Comparison
	}
	return ""
}
