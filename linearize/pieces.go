package linearize

import "regexp"

var ownMarks = regexp.MustCompile(quotes.String() + "|" + pipes.String())

// Pieces splits a text at its own quotes and pipes, for a model that loses them. Each mark
// is a piece of its own and is not Translatable. Joined, the pieces are the text.
func Pieces(text string) []string {
	var pieces []string
	for _, piece := range splitAt(text, ownMarks.FindAllStringIndex(text, -1)) {
		pieces = append(pieces, splitAt(piece, singleQuotes(piece))...)
	}
	return pieces
}

func splitAt(text string, marks [][]int) []string {
	parts := between(text, marks)
	pieces := []string{parts[0]}
	for i, mark := range marks {
		pieces = append(pieces, text[mark[0]:mark[1]], parts[i+1])
	}
	return pieces
}
