package tokenizer

import "unicode/utf8"

const (
	continuationMark = "##"
	maxWordLength    = 100 // characters; BERT takes a longer word for unknown
)

// wordPiece takes the longest piece that fits, again and again. A word that it cannot
// finish is unknown as a whole.
type wordPiece struct{ vocab *vocabulary }

func (w wordPiece) segment(word string, cuts []cut) []cut {
	unknown := cut{none, len(word)}
	if utf8.RuneCountInString(word) > maxWordLength {
		return append(cuts, unknown)
	}
	first := len(cuts)
	for start := 0; start < len(word); {
		rest, mark := word[start:], 0
		if start > 0 {
			rest, mark = continuationMark+rest, len(continuationMark)
		}
		end, id := min(len(rest), w.vocab.longest[rest[0]]), none
		for ; end > mark; end-- {
			if id = w.vocab.match(rest[:end]); id != none {
				break
			}
		}
		if id == none {
			return append(cuts[:first], unknown)
		}
		start += end - mark
		cuts = append(cuts, cut{id, start})
	}
	return cuts
}

// isCased tells whether a vocabulary was made from text that kept its capitals, for a
// folder that does not say. Transformers would lower-case for any, and so ruin a cased model.
func isCased(vocab *vocabulary) bool {
	for id, piece := range vocab.pieces {
		if vocab.kinds[id] == ordinary && len(piece) > 1 && 'A' <= piece[0] && piece[0] <= 'Z' {
			return true
		}
	}
	return false
}
