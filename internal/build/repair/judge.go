package repair

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"xinfotabs/langs"
	"xinfotabs/langs/numeral"
	"xinfotabs/linearize/source"
	"xinfotabs/quality/check"
)

var errDigits = errors.New("a figure is no longer there in digits")

// judge gives a candidate in its final form, or the reason that it will not do.
func (t Translator) judge(u Unit, text string) (string, error) {
	text = respell(u, text)
	// The checks compare with a source whose names read as they should in the translation.
	sample := check.Sample{}
	sample.Source = u.rewrite(unchanged, func(term Term, name string) string {
		if term.Kind == Opaque || term.Kind == Exact {
			name = term.Rendering
		} else if term.Kind != Free || !strings.Contains(text, name) {
			return name
		}
		sample.Kept = append(sample.Kept, name)
		return name
	}).Text
	// A figure that is part of a name keeps its form.
	if conformed := numeral.Conform(sample.Source, text, t.From, t.To); missing(u, conformed, Term.required) == "" {
		text = conformed
	}
	sample.Translation = text

	if term := missing(u, text, Term.required); term != "" {
		return "", fmt.Errorf("%q is not in the translation", term)
	}
	if faults := t.checker.Faults(sample); len(faults) > 0 {
		return "", fmt.Errorf("%s: %s", faults[0].Name, faults[0].Reason)
	}
	switch {
	case !numeral.Digits(sample.Source, text):
		return "", errDigits
	case len(u.Frame) == 0 && Alike(sample.Source, text) && t.From.Base() != t.To.Base() && plainWords(u) > 2:
		return "", errors.New("the source came back as it was")
	case len(strings.Fields(u.Text)) <= longestUnsplit && t.addsSentence(sample.Source, text):
		return "", errors.New("a sentence was added")
	case slices.ContainsFunc(u.Unlike, func(other string) bool { return Alike(other, text) }):
		return "", errors.New("it reads the same as a different text of its table")
	case strays(sample.Source, text):
		return "", errors.New("it has a stray mark in the place of a letter or a word")
	case echoesFrame(u, text):
		return "", errors.New("it repeats a heading in place of the text")
	}
	return text, nil
}

// strays finds a "?" for a letter that the model cannot write, and a hyphen left of a lost word.
func strays(source, text string) bool {
	before, after, asks := strings.Cut(text, "?")
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	// A sentence may be a question that its writer left unmarked.
	garbled := asks && unicode.IsLetter(last) && (unicode.IsLetter(next) || len(strings.Fields(source)) < 3) && !strings.ContainsAny(source, "?？؟;")
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(source))
	return garbled || unicode.IsLetter(first) && strings.HasPrefix(text, "-") && !strings.ContainsAny(source, "0123456789")
}

// longestUnsplit is the most words of a sentence that no translator would make two of.
const longestUnsplit = 20

func (t Translator) addsSentence(source, text string) bool {
	// Most texts have no stop before their last character, which is quicker to see than their sentences.
	_, last := utf8.DecodeLastRuneInString(text)
	return strings.ContainsFunc(text[:len(text)-last], endsSentence) && sentences(text, t.To) > sentences(source, t.From)
}

func endsSentence(r rune) bool { return unicode.Is(unicode.Sentence_Terminal, r) }

func sentences(text string, language langs.Language) (count int) {
	for _, piece := range source.Split(text, language, false) {
		if last, _ := utf8.DecodeLastRuneInString(piece); endsSentence(last) {
			count++
		}
	}
	return max(count, 1)
}

// plainWords counts the words in lower case outside a unit's terms.
func plainWords(u Unit) (count int) {
	for word := range strings.FieldsSeq(u.rewrite(unchanged, func(Term, string) string { return "" }).Text) {
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsLower(first) && !strings.HasSuffix(word, ",") {
			count++
		}
	}
	return count
}

func echoesFrame(u Unit, text string) bool {
	is := func(text string) func(string) bool { return func(heading string) bool { return Alike(heading, text) } }
	headings := strings.Split(u.Prefix, "|")
	return slices.ContainsFunc(headings, is(text)) && !Alike(u.Text, text) && !slices.ContainsFunc(u.Frame, is(u.Text)) && u.isValue()
}
