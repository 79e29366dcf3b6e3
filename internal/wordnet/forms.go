package wordnet

import (
	"slices"
	"strings"
)

// endings are the rules of detachment in morphy(7): an ending, and what the base form has in its place.
var endings = map[Part][][2]string{
	Noun:      {{"s", ""}, {"ses", "s"}, {"xes", "x"}, {"zes", "z"}, {"ches", "ch"}, {"shes", "sh"}, {"men", "man"}, {"ies", "y"}},
	Verb:      {{"s", ""}, {"ies", "y"}, {"es", "e"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""}},
	Adjective: {{"er", ""}, {"est", ""}, {"er", "e"}, {"est", "e"}},
}

// Lemmas gives the base forms that a word may be of, with the word itself first if it is one.
func (w *WordNet) Lemmas(text string, part Part) []string {
	key := keyOf(text)
	candidates := append([]string{key}, strings.Fields(w.exceptions[part][key])...)
	if len(candidates) == 1 && (part != Noun || !strings.HasSuffix(key, "ss")) {
		for _, rule := range endings[part] {
			if stem, ok := strings.CutSuffix(key, rule[0]); ok && len(stem) > 1 {
				candidates = append(candidates, stem+rule[1])
			}
		}
	}
	var lemmas []string
	for _, candidate := range candidates {
		if w.index[part][candidate] == "" {
			continue
		}
		if lemma := strings.ReplaceAll(candidate, "_", " "); !slices.Contains(lemmas, lemma) {
			lemmas = append(lemmas, lemma)
		}
	}
	return lemmas
}

// Irregular gives those forms of a word that no rule makes, in order: began, beginning and begun.
func (w *WordNet) Irregular(lemma string, part Part) []string {
	return slices.Sorted(slices.Values(w.irregular[word{keyOf(lemma), part}]))
}

// Uses counts how often any base form of a word was this part of speech in WordNet's tagged texts.
func (w *WordNet) Uses(text string, part Part) (count int) {
	for _, lemma := range w.Lemmas(text, part) {
		for n := range offsetsOf(w.index[part][keyOf(lemma)]) {
			count += w.counts[numbered{word{keyOf(lemma), part}, n + 1}]
		}
	}
	return count
}

// Attested lists, in order, the base forms that are this part of speech at least so often in WordNet's tagged texts.
func (w *WordNet) Attested(part Part, least int) (lemmas []string) {
	totals := map[string]int{}
	for key, count := range w.counts {
		if key.part == part && w.index[part][key.lemma] != "" {
			totals[key.lemma] += count
		}
	}
	for lemma, total := range totals {
		if total >= least {
			lemmas = append(lemmas, strings.ReplaceAll(lemma, "_", " "))
		}
	}
	slices.Sort(lemmas)
	return lemmas
}
