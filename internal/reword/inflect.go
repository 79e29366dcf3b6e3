package reword

import (
	"regexp"
	"slices"
	"strings"

	"xinfotabs/internal/wordnet"
)

// An inflection is what grammar has done to a base form.
type inflection int

const (
	base inflection = iota
	// withS is a noun's plural, or a verb's third person.
	withS
	withIng
	past
	participle
	// pastOrParticiple is for a sentence that does not show which.
	pastOrParticiple
)

// inflectionAt tells what was done to a lemma to make a statement's word.
func (s Statement) inflectionAt(at int, lemma string, part wordnet.Part) inflection {
	isAuxiliary := func(w word) bool { return listed(auxiliaries, w.lower) }
	switch word := s.words[at].lower; {
	case word == lemma:
		return base
	case part == wordnet.Noun || strings.HasSuffix(word, "s"):
		return withS
	case strings.HasSuffix(word, "ing"):
		return withIng
	case at > 0 && isAuxiliary(s.words[at-1]):
		return participle
	case slices.ContainsFunc(s.words, isAuxiliary):
		return pastOrParticiple
	}
	return past
}

var (
	hissing          = regexp.MustCompile(`(?:s|x|z|ch|sh)$`)
	consonantY       = regexp.MustCompile(`[^aeiou]y$`)
	silentE          = regexp.MustCompile(`[^eoy]e$`)
	strongParticiple = regexp.MustCompile(`(?:[ewr]n|ne|u(?:n|ng|nk|m))$`)
)

// inflect gives a lemma's form, or nothing where that is not certain.
func (r *Reader) inflect(lemma string, part wordnet.Part, how inflection) string {
	irregular := r.wordnet.Irregular(lemma, part)
	ending := func(suffix string) int {
		return slices.IndexFunc(irregular, func(form string) bool { return strings.HasSuffix(form, suffix) })
	}
	switch how {
	case base:
		return lemma
	case withS:
		return formWithS(lemma, part, irregular)
	case withIng:
		if at := ending("ing"); at >= 0 {
			return irregular[at]
		}
		if silentE.MatchString(lemma) {
			lemma = lemma[:len(lemma)-1]
		}
		return lemma + "ing"
	}
	return pastForm(lemma, how, slices.DeleteFunc(irregular, func(form string) bool { return strings.HasSuffix(form, "ing") || strings.HasSuffix(form, "s") }))
}

func formWithS(lemma string, part wordnet.Part, irregular []string) string {
	switch {
	case part == wordnet.Noun && len(irregular) == 1:
		return irregular[0]
	case part == wordnet.Noun && (len(irregular) > 1 || strings.HasSuffix(lemma, "man") || strings.HasSuffix(lemma, "s") && !strings.HasSuffix(lemma, "ss")):
		return ""
	case lemma == "have" || lemma == "be":
		return ""
	case hissing.MatchString(lemma) || part == wordnet.Verb && strings.HasSuffix(lemma, "o"):
		return lemma + "es"
	case consonantY.MatchString(lemma):
		return lemma[:len(lemma)-1] + "ies"
	}
	return lemma + "s"
}

func pastForm(lemma string, how inflection, irregular []string) string {
	strong := slices.IndexFunc(irregular, strongParticiple.MatchString)
	switch {
	case listed(unchanging, lemma) || strings.HasSuffix(lemma, "come") || strings.HasSuffix(lemma, "run"):
		return ""
	case len(irregular) == 0 && consonantY.MatchString(lemma):
		return lemma[:len(lemma)-1] + "ied"
	case len(irregular) == 0:
		return strings.TrimSuffix(lemma, "e") + "ed"
	case len(irregular) == 1 && strong < 0:
		return irregular[0]
	case len(irregular) <= 2 && strong >= 0 && how == participle:
		return irregular[strong]
	case len(irregular) == 2 && strong >= 0 && how == past:
		return irregular[1-strong]
	}
	return ""
}

var (
	vowelSound     = regexp.MustCompile(`^(?:[aeiou]|hour|hon[eo]|heir)`)
	consonantSound = regexp.MustCompile(`^(?:eu|one|once|uni[^mn]|u[^aeioun][aeiou])`)
)

func articleEnding(word string) string {
	if vowelSound.MatchString(word) && !consonantSound.MatchString(word) {
		return "n"
	}
	return ""
}

// with gives the statement with another word in one place, and the article that this takes.
func (s Statement) with(at int, word string) string {
	before := s.Text[:s.words[at].Start]
	if at > 0 && listed("a an", s.words[at-1].lower) {
		article := s.words[at-1]
		before = s.Text[:article.Start+1] + articleEnding(word) + before[article.End:]
	}
	return before + word + s.Text[s.words[at].End:]
}
