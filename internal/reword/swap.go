package reword

import (
	"slices"
	"strings"

	"xinfotabs/internal/wordnet"
)

// A Lemma is a base form as one part of speech.
type Lemma struct {
	Text string
	Part wordnet.Part
}

// A Slot is a word of a statement that another may replace.
type Slot struct {
	Lemma
	at  int
	how inflection
}

// surePart is the least share of a word's uses by which its part of speech is taken as known.
const surePart = 0.85

// Slots finds the words that have no guard, are no part of a set phrase, and whose grammar is clear.
func (r *Reader) Slots(s Statement) (slots []Slot) {
	for at, w := range s.words {
		if w.guard != "" || w.minor || r.bound(s, at) {
			continue
		}
		if lemma, ok := r.lemma(w.lower); ok && !r.inDoubt(s, at, lemma) {
			slots = append(slots, Slot{lemma, at, s.inflectionAt(at, lemma.Text, lemma.Part)})
		}
	}
	return slots
}

// inDoubt tells whether a word may be another part of speech here, or the first half of a compound: country singer.
func (r *Reader) inDoubt(s Statement, at int, lemma Lemma) bool {
	word := s.words[at].lower
	switch lemma.Part {
	case wordnet.Verb:
		// His start, and the remains.
		return listed(unchanging, lemma.Text) || at > 0 && listed(determiners, s.words[at-1].lower) ||
			strings.HasSuffix(word, "s") && r.wordnet.Senses(word, wordnet.Noun) != nil
	case wordnet.Adjective:
		return r.wordnet.Senses(word, wordnet.Adverb) != nil && strings.HasSuffix(word, "ly")
	case wordnet.Noun:
		next := at + 1
		return next < len(s.words) && !s.words[next].minor && r.guards[s.words[next].lower] == "" && s.words[next].Start == s.words[at].End+1 &&
			r.wordnet.Lemmas(s.words[next].lower, wordnet.Noun) != nil
	}
	return false
}

// lemma gives a word's base form and part of speech, if it nearly always has the same.
func (r *Reader) lemma(word string) (Lemma, bool) {
	if known, ok := r.lemmas[word]; ok {
		return known, known != Lemma{}
	}
	var best Lemma
	most, all := 0, 0
	for _, part := range wordnet.Parts {
		for _, text := range r.wordnet.Lemmas(word, part) {
			uses := 1 + total(r.wordnet.Senses(text, part))
			if all += uses; uses > most {
				best, most = Lemma{text, part}, uses
			}
		}
	}
	if float64(most) < surePart*float64(all) {
		best = Lemma{}
	}
	r.lemmas[word] = best
	return best, best != Lemma{}
}

func total(senses []wordnet.Sense) (count int) {
	for _, sense := range senses {
		count += sense.Count
	}
	return count
}

// bound tells whether a word is joined to another, or makes one term with those beside it: box office, gave birth.
func (r *Reader) bound(s Statement, at int) bool {
	w := s.words[at]
	if w.Start > 0 && s.Text[w.Start-1] != ' ' || w.End < len(s.Text) && !strings.ContainsAny(s.Text[w.End:w.End+1], " .,;!?") ||
		at+1 < len(s.words) && (listed(particles, s.words[at+1].lower) || s.words[at+1].Start == w.End) {
		return true
	}
	for start := max(at-2, 0); start <= at; start++ {
		for end := max(at, start+1); end < min(start+3, len(s.words)); end++ {
			rest := ""
			for _, w := range s.words[start+1 : end+1] {
				rest += " " + w.lower
			}
			if slices.ContainsFunc(r.baseForms(s.words[start].lower), func(first string) bool { return r.isTerm(first + rest) }) {
				return true
			}
		}
	}
	return false
}

func (r *Reader) isTerm(text string) bool {
	is, known := r.terms[text]
	if !known {
		is = slices.ContainsFunc(wordnet.Parts, func(part wordnet.Part) bool { return r.wordnet.Lemmas(text, part) != nil })
		r.terms[text] = is
	}
	return is
}

// Swap gives the statement with another lemma in a slot, inflected alike, or nothing if that cannot be done.
func (r *Reader) Swap(s Statement, slot Slot, lemma string) string {
	form := r.inflect(lemma, slot.Part, slot.how)
	if form == "" || slices.ContainsFunc(s.words, func(w word) bool { return w.lower == form }) {
		return ""
	}
	return s.with(slot.at, form)
}
