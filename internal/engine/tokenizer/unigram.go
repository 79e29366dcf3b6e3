package tokenizer

import (
	"slices"
	"unicode/utf8"
)

// unknownPenalty puts an unknown character below the least likely piece, as SentencePiece does.
const unknownPenalty = 10

// unigram finds the most likely pieces of a word (Kudo 2018) by the Viterbi algorithm.
// The width of its sums decides between equally likely cuts, such as 1|11 and 11|1:
// SentencePiece adds in float32, and the tokenizers library in float64.
type unigram[Sum float32 | float64] struct {
	vocab        *vocabulary
	scores       []float64
	unknownScore Sum
}

func newUnigram[Sum float32 | float64](vocab *vocabulary, scores []float64) *unigram[Sum] {
	return &unigram[Sum]{vocab, scores, Sum(slices.Min(scores)) - unknownPenalty}
}

// A path is the best way found to cut the word up to some byte.
type path[Sum float32 | float64] struct {
	score  Sum
	id     int32
	length int32 // of its last piece; 0 until a way is found
}

func (u *unigram[Sum]) segment(word string, cuts []cut) []cut {
	var short [64]path[Sum]
	best := slices.Grow(short[:0], len(word)+1)[:len(word)+1]
	offer := func(start, end int, id int32, score Sum) {
		score += best[start].score
		if best[end].length == 0 || score > best[end].score {
			best[end] = path[Sum]{score, id, int32(end - start)}
		}
	}
	for start := 0; start < len(word); {
		_, size := utf8.DecodeRuneInString(word[start:])
		limit := min(len(word), start+max(size, u.vocab.longest[word[start]]))
		for end := start + size; end <= limit; end++ {
			if end > start+size && end < len(word) && !utf8.RuneStart(word[end]) {
				continue
			}
			if id := u.vocab.match(word[start:end]); id != none {
				offer(start, end, id, Sum(u.scores[id]))
			} else if end == start+size {
				offer(start, end, none, u.unknownScore)
			}
		}
		start += size
	}
	first := len(cuts)
	for end := len(word); end > 0; end -= int(best[end].length) {
		cuts = append(cuts, cut{best[end].id, end})
	}
	slices.Reverse(cuts[first:])
	return cuts
}
