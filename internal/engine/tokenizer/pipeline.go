// Package tokenizer turns text into a model's ids and back, as Transformers' AutoTokenizer
// does, with one difference: text that looks like a control token, such as "</s>" or
// ">>fra<<", stays text.
//
// A pipeline of steps normalizes text and splits it into words, and a segmenter (unigram,
// BPE or WordPiece) cuts each word into pieces. Encoder and Translation add what each model
// family puts around the pieces. Everything is safe for concurrent use once it is open.
package tokenizer

import "slices"

// A cut is a piece of a word: its id, or none, and the byte where it ends.
type cut struct {
	id  int32
	end int
}

// A segmenter appends the pieces of a word, which is never empty, to cuts.
type segmenter interface {
	segment(word string, cuts []cut) []cut
}

// A pipeline is a whole tokenizer, less the special tokens that go around a text.
type pipeline struct {
	steps     []step
	segmenter segmenter
	vocab     *vocabulary
	// renumber is set when the segmenter has a vocabulary of its own, so that
	// pieces get their ids from vocab by their text.
	renumber bool
	spelling spelling
}

// A Token is a piece of a text.
type Token struct {
	ID         int32
	Start, End int  // bytes of the text; a piece that only marks a word's start has none
	Continues  bool // it is a later piece of a word
}

// scan gives the tokens of a text, in order.
func (p *pipeline) scan(text string, emit func(Token)) {
	var cuts []cut
	run(p.steps, text, func(word chunk) {
		if word.isAdded {
			cuts = append(cuts[:0], cut{p.vocab.id(word.text), len(word.text)})
		} else {
			cuts = p.segmenter.segment(word.text, cuts[:0])
		}
		start := 0
		for i, c := range cuts {
			if c.id == none && i+1 < len(cuts) && cuts[i+1].id == none {
				continue // A run of unknown characters is one token.
			}
			if p.renumber && !word.isAdded {
				c.id = p.vocab.match(word.text[start:c.end])
			}
			if c.id == none {
				c.id = p.vocab.unknown
			}
			origin := word.origin(start, c.end)
			emit(Token{ID: c.id, Start: int(origin.start), End: int(origin.end), Continues: start > 0})
			start = c.end
		}
	})
}

// run passes a text through steps, and what comes out to last. No step sees an empty chunk.
func run(steps []step, text string, last func(chunk)) {
	next := skipEmpty(last)
	for _, s := range slices.Backward(steps) {
		after := next
		next = skipEmpty(func(c chunk) {
			if c.isAdded {
				after(c)
			} else {
				s(c, after)
			}
		})
	}
	next(newChunk(text))
}

func skipEmpty(next func(chunk)) func(chunk) {
	return func(c chunk) {
		if c.text != "" {
			next(c)
		}
	}
}

func (p *pipeline) appendIDs(ids []int32, text string) []int32 {
	p.scan(text, func(t Token) { ids = append(ids, t.ID) })
	return ids
}
