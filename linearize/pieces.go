package linearize

import "regexp"

var ownMarks = regexp.MustCompile(quotes.String() + "|" + pipes.String())

// Pieces splits a text at its own quotes and pipes, for a model that loses them. Each mark
// is a piece of its own and is not Translatable. Joined, the pieces are the text.
func Pieces(text string) []string {
	var pieces []string
	done := 0
	for _, mark := range ownMarks.FindAllStringIndex(text, -1) {
		pieces = append(pieces, text[done:mark[0]], text[mark[0]:mark[1]])
		done = mark[1]
	}
	return append(pieces, text[done:])
}
