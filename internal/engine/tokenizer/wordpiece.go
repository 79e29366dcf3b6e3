package tokenizer

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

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

// bertNormalizer drops control characters and sets each ideograph apart as a word.
type bertNormalizer struct{ lowercase, stripAccents, splitIdeographs bool }

func (n bertNormalizer) normalize(in chunk, next func(chunk)) {
	out := newRewriter(len(in.text))
	for at, r := range in.text {
		origin := in.origins[at]
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			out.writeRune(' ', origin)
		case ' ' <= r && r <= '~':
			n.writeLetter(out, r, origin)
		case r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co):
		case n.splitIdeographs && unicode.Is(ideographs, r):
			out.writeRune(' ', origin)
			n.writeAccented(out, r, origin)
			out.writeRune(' ', origin)
		default:
			n.writeAccented(out, r, origin)
		}
	}
	next(out.chunk())
}

func (n bertNormalizer) writeAccented(out *rewriter, r rune, origin span) {
	if !n.stripAccents {
		n.writeLetter(out, r, origin)
		return
	}
	for _, part := range norm.NFD.String(string(r)) {
		if !unicode.Is(unicode.Mn, part) {
			n.writeLetter(out, part, origin)
		}
	}
}

func (n bertNormalizer) writeLetter(out *rewriter, r rune, origin span) {
	switch {
	case !n.lowercase:
		out.writeRune(r, origin)
	case r == 'İ': // The one letter whose lower case is two characters.
		out.write("i\u0307", origin)
	default:
		out.writeRune(unicode.ToLower(r), origin)
	}
}

// ideographs are the blocks that the tokenizers library takes for Chinese characters.
var ideographs = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x3400, Hi: 0x4DBF, Stride: 1}, {Lo: 0x4E00, Hi: 0x9FFF, Stride: 1}, {Lo: 0xF900, Hi: 0xFAFF, Stride: 1}},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1}, {Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1}, {Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}

// splitPunctuation makes a word of each punctuation mark, which for BERT includes
// every symbol of ASCII.
func splitPunctuation(in chunk, next func(chunk)) {
	splitAround(in, next, true, func(r rune) bool {
		return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
	})
}

// isCased tells whether a vocabulary was made from text that kept its capitals.
func isCased(vocab *vocabulary) bool {
	for id, piece := range vocab.pieces {
		if vocab.kinds[id] == ordinary && 'A' <= piece[0] && piece[0] <= 'Z' {
			return true
		}
	}
	return false
}
