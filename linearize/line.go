// Package linearize writes a table's cell as marked text for a translation model, and reads
// the cell back out of the model's reply.
//
// A value goes as `category | key | value`, so that the model knows the sense, with its names in
// double quotes, so that the model keeps them (Minhas et al., 2022).
//
// Start with a [Line]: send its [Line.String] to a model, and give the reply to [Line.Read].
// [Names] chooses what to quote from the entities of a [Tagger], and package linearize/builtin
// has one of those. Package linearize/source cleans a scraped cell beforehand.
package linearize

import (
	"errors"
	"strings"
	"unicode"
)

// Version changes whenever a Line may be written or read differently.
const Version = 1

// Why a reply cannot be read.
var (
	ErrFrame = errors.New("the pipes that set the text apart did not come back")
	ErrMarks = errors.New("the text's own quotes or pipes did not come back")
	ErrEmpty = errors.New("the translation is empty")
)

// A Line is a text with what helps a model to translate it. With Text alone it is bare.
type Line struct {
	// Frame is what the text stands under, widest first: a category, then a key.
	Frame Frame  `json:"frame,omitempty"`
	Text  string `json:"text"`
	// Names are the parts of Text to put in quotes. They may overlap and be in any order.
	// A text with quotes of its own gets no more, as the two could not be told apart in a reply.
	Names []Span `json:"names,omitempty"`
}

// String is the marked text to give to a model.
func (l Line) String() string {
	text := strings.TrimSpace(l.quoted())
	if frame := l.Frame.String(); frame != "" {
		return frame + " " + text
	}
	return text
}

// Read takes the translation of Text out of a model's reply to String. The frame and any added
// quotes are gone, and Text's own quotes, pipes and surrounding space are as they were.
// prefix is the translated frame if the model was made to start with it, or else empty.
// The error is ErrFrame, ErrMarks or ErrEmpty. A bare Line, or one for each of the text's Pieces,
// is the next thing to try.
func (l Line) Read(reply, prefix string) (string, error) {
	text, err := l.Frame.cut(reply, prefix)
	if err != nil {
		return "", err
	}
	if text, err = l.readPipes(text); err != nil {
		return "", err
	}
	if text, err = l.readQuotes(text); err != nil {
		return "", err
	}
	if hasWords(l.Text) && !hasWords(text) {
		return "", ErrEmpty
	}
	before, _, after := padding(l.Text)
	return before + strings.TrimSpace(text) + after, nil
}

// Translatable tells whether a text has a letter. Any other is best copied, as models turn a
// bare number into a phrase.
func Translatable(text string) bool {
	return strings.ContainsFunc(strings.ReplaceAll(text, "&quot;", ""), unicode.IsLetter)
}

func hasWords(text string) bool { return strings.ContainsFunc(text, inWord) }

func inWord(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }

func padding(text string) (before, core, after string) {
	rest := strings.TrimLeftFunc(text, unicode.IsSpace)
	core = strings.TrimRightFunc(rest, unicode.IsSpace)
	return text[:len(text)-len(rest)], core, rest[len(core):]
}
