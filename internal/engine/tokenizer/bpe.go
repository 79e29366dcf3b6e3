package tokenizer

import (
	"container/heap"
	"fmt"
	"strings"
	"unicode/utf8"
)

// bpe starts from a word's characters and keeps joining the pair of neighbours that ranks
// first, the leftmost among equals (Sennrich et al. 2016).
type bpe struct {
	vocab *vocabulary
	// rank tells whether, and how early, a piece is made from its first left bytes and the rest.
	rank func(id int32, left int) (float64, bool)
}

// newScoredBPE is SentencePiece's form: any two parts make a piece, in order of its score.
func newScoredBPE(vocab *vocabulary, scores []float64) *bpe {
	return &bpe{vocab, func(id int32, _ int) (float64, bool) { return -scores[id], true }}
}

// newListedBPE takes a list of merges, each two pieces with a space between.
func newListedBPE(vocab *vocabulary, merges []string) (*bpe, error) {
	ranks := make(map[[2]int32]int32, len(merges))
	for rank, merge := range merges {
		left, right, ok := strings.Cut(merge, " ")
		id := vocab.id(left + right)
		if !ok || id == none {
			return nil, fmt.Errorf("merge %q makes no piece of the vocabulary", merge)
		}
		ranks[[2]int32{id, int32(len(left))}] = int32(rank)
	}
	return &bpe{vocab, func(id int32, left int) (float64, bool) {
		rank, ok := ranks[[2]int32{id, int32(left)}]
		return float64(rank), ok
	}}, nil
}

// A link is kept at the first byte of each part of the word.
type link struct{ previous, end int32 }

// A join is a pair of neighbouring parts that make a piece.
type join struct {
	rank               float64
	start, middle, end int32
}

func (b *bpe) segment(word string, cuts []cut) []cut {
	size := int32(len(word))
	links := make([]link, size)
	queue := make(joinQueue, 0, size)
	propose := func(start, middle int32) {
		if start < 0 || middle == size {
			return
		}
		end := links[middle].end
		if id := b.vocab.match(word[start:end]); id != none {
			if rank, ok := b.rank(id, int(middle-start)); ok {
				queue = append(queue, join{rank, start, middle, end})
				heap.Fix(&queue, len(queue)-1)
			}
		}
	}
	for previous, start := int32(-1), int32(0); start < size; previous, start = start, links[start].end {
		_, width := utf8.DecodeRuneInString(word[start:])
		links[start] = link{previous, start + int32(width)}
		propose(previous, start)
	}
	for len(queue) > 0 {
		j := queue[0]
		heap.Pop(&queue)
		if links[j.start].end != j.middle || links[j.middle].end != j.end {
			continue // One of its parts has joined another since.
		}
		links[j.start].end, links[j.middle].end = j.end, 0
		if j.end < size {
			links[j.end].previous = j.start
		}
		propose(links[j.start].previous, j.start)
		propose(j.start, j.end)
	}
	for start := int32(0); start < size; start = links[start].end {
		end := links[start].end
		cuts = append(cuts, cut{b.vocab.match(word[start:end]), int(end)})
	}
	return cuts
}

// joinQueue is a heap. Its users append and read the top themselves, as passing a join
// through an interface would allocate.
type joinQueue []join

func (q joinQueue) Len() int      { return len(q) }
func (q joinQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q joinQueue) Less(i, j int) bool {
	return q[i].rank < q[j].rank || q[i].rank == q[j].rank && q[i].start < q[j].start
}
func (q *joinQueue) Push(j any) { *q = append(*q, j.(join)) }
func (q *joinQueue) Pop() any {
	*q = (*q)[:len(*q)-1]
	return nil
}
