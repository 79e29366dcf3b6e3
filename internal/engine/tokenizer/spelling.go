package tokenizer

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// A spelling tells how pieces go back to text. The zero value is the tokenizers library's
// way with SentencePiece: space marks become spaces, except in the first piece.
type spelling struct {
	bytes          bool // pieces are written in byte letters
	keepFirstSpace bool
	trim           bool // as Transformers does around SentencePiece itself
	cleanUp        bool // clean_up_tokenization_spaces
}

var byteSpelling = spelling{bytes: true, keepFirstSpace: true}

// cleanUps are applied one after another, as each may make a match for the next.
var cleanUps = [][2]string{
	{" .", "."}, {" ?", "?"}, {" !", "!"}, {" ,", ","}, {" ' ", "'"},
	{" n't", "n't"}, {" 'm", "'m"}, {" 's", "'s"}, {" 've", "'ve"}, {" 're", "'re"},
}

// piece is how an id reads inside a text.
func (p *pipeline) piece(id int32) string {
	switch {
	case p.vocab.kindOf(id) == special:
		return ""
	case p.spelling.bytes:
		return bytesOf(p.vocab.pieces[id])
	}
	return strings.ReplaceAll(p.vocab.pieces[id], spaceMark, " ")
}

func (p *pipeline) text(ids []int32) string {
	var out strings.Builder
	first := true
	for _, id := range ids {
		if p.vocab.kindOf(id) == special {
			continue
		}
		if first && !p.spelling.keepFirstSpace {
			out.WriteString(strings.ReplaceAll(p.vocab.pieces[id], spaceMark, ""))
		} else {
			out.WriteString(p.piece(id))
		}
		first = false
	}
	// Pieces of bytes need not add up to whole characters. This decoder repairs, and never fails.
	text, _ := unicode.UTF8.NewDecoder().String(out.String())
	if p.spelling.trim {
		text = strings.TrimSpace(text)
	}
	if p.spelling.cleanUp {
		for _, c := range cleanUps {
			text = strings.ReplaceAll(text, c[0], c[1])
		}
	}
	return text
}
