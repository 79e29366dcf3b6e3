package tokenizer

import (
	"strings"
	"unicode/utf8"
)

// A span is a range of bytes in the caller's text.
type span struct{ start, end int32 }

// A chunk is text on its way to the segmenter, which remembers where each byte came from.
type chunk struct {
	text    string
	origins []span
	isAdded bool // the text is an added token, which later steps leave alone
}

// A step rewrites or splits a chunk, and hands what it makes to next, in order.
type step func(in chunk, next func(chunk))

// newChunk takes the caller's text. Bytes that are not UTF-8 become U+FFFD.
func newChunk(text string) chunk {
	out := newRewriter(len(text))
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		out.writeRune(r, span{int32(at), int32(at + size)})
		at += size
	}
	return out.chunk()
}

func (c chunk) slice(start, end int) chunk {
	return chunk{text: c.text[start:end], origins: c.origins[start:end]}
}

// origin is where the bytes from start to end came from. There must be at least one.
func (c chunk) origin(start, end int) span {
	return span{c.origins[start].start, c.origins[end-1].end}
}

// A rewriter builds a chunk.
type rewriter struct {
	text    strings.Builder
	origins []span
}

func newRewriter(capacity int) *rewriter {
	w := &rewriter{origins: make([]span, 0, capacity)}
	w.text.Grow(capacity)
	return w
}

func (w *rewriter) write(text string, origin span) {
	w.text.WriteString(text)
	w.trace(origin)
}

func (w *rewriter) writeRune(r rune, origin span) {
	w.text.WriteRune(r)
	w.trace(origin)
}

// trace gives an origin to the bytes that have none yet.
func (w *rewriter) trace(origin span) {
	for len(w.origins) < w.text.Len() {
		w.origins = append(w.origins, origin)
	}
}

func (w *rewriter) keep(c chunk) {
	w.text.WriteString(c.text)
	w.origins = append(w.origins, c.origins...)
}

func (w *rewriter) chunk() chunk { return chunk{text: w.text.String(), origins: w.origins} }
