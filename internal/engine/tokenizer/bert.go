package tokenizer

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/rangetable"
)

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
		case r == utf8.RuneError || inOldCategory(r, unicode.Cc, unicode.Cf, unicode.Co):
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
		if !inOldCategory(part, unicode.Mn) {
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

var unicode8 = rangetable.Assigned("8.0.0")

// inOldCategory takes a character that is newer than Unicode 8 for a letter, as the
// tokenizers library's tables end there.
func inOldCategory(r rune, categories ...*unicode.RangeTable) bool {
	return unicode.In(r, categories...) && unicode.Is(unicode8, r)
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
		if r < utf8.RuneSelf {
			return unicode.IsPunct(r) || unicode.IsSymbol(r)
		}
		return inOldCategory(r, unicode.P)
	})
}
