package premise

import (
	"regexp"
	"slices"
	"strings"

	"xinfotabs/internal/wordnet"
)

// A meaning is a sense that a key may have.
type meaning struct {
	pattern, gloss string
	count          int
}

// meanings gives those of the key, or else of the word that it is about.
func (d *Definer) meanings(key string) []meaning {
	words := strings.Fields(key)
	if len(words) == 0 || slices.Contains(undefinable, key) {
		return nil
	}
	// A heading and a colon survive translation, where the verb "means" is often taken for a noun.
	const opening = `Definition of "{key}": `
	word := head(words)
	if isParticiple(word) {
		// The row tells of an event: to be born, and not "a born leader".
		for _, verb := range []string{"be " + word, word} {
			if found := d.senses(verb, opening, wordnet.Verb); found != nil {
				return found
			}
		}
		return d.senses(word, opening, wordnet.Adjective)
	}
	if found := d.senses(key, opening, wordnet.Noun); found != nil {
		return found
	}
	if len(words) == 1 {
		return d.senses(key, opening, wordnet.Adjective, wordnet.Verb)
	}
	if d.WordNet.Uses(word, wordnet.Adjective) > d.WordNet.Uses(word, wordnet.Noun) {
		return nil
	}
	return d.senses(word, `Definition of `+word+` in "{key}": `, wordnet.Noun)
}

// domain matches the field that a definition may start with: (computer science).
var domain = regexp.MustCompile(`^\(.*?\) *`)

func (d *Definer) senses(text, opening string, parts ...wordnet.Part) (found []meaning) {
	for _, part := range parts {
		for _, lemma := range d.WordNet.Lemmas(text, part) {
			for _, sense := range likely(lemma, d.WordNet.Senses(lemma, part)) {
				// A key in lower case is not a name, as Born is.
				if text == strings.ToLower(text) && !slices.Contains(sense.Words, lemma) {
					continue
				}
				definition, _, _ := strings.Cut(domain.ReplaceAllString(sense.Definition, ""), ";")
				if part == wordnet.Verb && !strings.HasPrefix(definition, "to ") {
					definition = "to " + definition
				}
				gloss := strings.Join(sense.Words, ", ") + ": " + sense.Definition + ". " + strings.Join(sense.Examples, "; ")
				found = append(found, meaning{opening + definition + ".", gloss, sense.Count})
			}
		}
	}
	return found
}

// likely keeps the senses that a key may have: the usual ones, or else all but slang and the like.
func likely(lemma string, senses []wordnet.Sense) []wordnet.Sense {
	isUsual := func(sense wordnet.Sense) bool {
		return slices.ContainsFunc(usualSenses()[lemma], func(words string) bool { return strings.Contains(sense.Definition, words) })
	}
	listed := slices.ContainsFunc(senses, isUsual)
	return slices.DeleteFunc(senses, func(sense wordnet.Sense) bool { return listed && !isUsual(sense) || !listed && sense.Marked })
}
