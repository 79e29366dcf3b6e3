package tokenizer

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Byte-level BPE (GPT-2, RoBERTa, BART) writes each byte as a visible character: its own
// in Latin-1 if that is visible, and otherwise the next free one from U+0100.
var byteLetters, letterBytes = func() (letters [256]rune, bytes [512]byte) {
	free := rune(0x100)
	for b := range rune(256) {
		letters[b] = b
		if b == ' ' || !unicode.IsPrint(b) {
			letters[b] = free
			free++
		}
		bytes[letters[b]] = byte(b)
	}
	return letters, bytes
}()

// splitBytes splits text into GPT-2's words, and writes those in byte letters.
func splitBytes(addSpace bool) step {
	return func(in chunk, next func(chunk)) {
		if addSpace && in.text[0] != ' ' {
			out := newRewriter(len(in.text) + 1)
			out.write(" ", span{in.origins[0].start, in.origins[0].start})
			out.keep(in)
			in = out.chunk()
		}
		for at := 0; at < len(in.text); {
			length := byteWordLength(in.text[at:])
			out := newRewriter(2 * length)
			for end := at + length; at < end; at++ {
				origin := in.origins[at]
				if in.text[at] == ' ' {
					origin.start = origin.end
				}
				out.writeRune(byteLetters[in.text[at]], origin)
			}
			next(out.chunk())
		}
	}
}

var contractions = []string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"}

// byteWordLength measures the first word: a contraction; a run of letters, of numbers or of
// other marks, with one space before it; or spaces, less the last if a word follows.
func byteWordLength(text string) int {
	for _, contraction := range contractions {
		if strings.HasPrefix(text, contraction) {
			return len(contraction)
		}
	}
	body := strings.TrimPrefix(text, " ")
	first, _ := utf8.DecodeRuneInString(body)
	if class := classOf(first); body != "" && class != spaceClass {
		return len(text) - len(strings.TrimLeftFunc(body, func(r rune) bool { return classOf(r) == class }))
	}
	spaces := len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
	if _, last := utf8.DecodeLastRuneInString(text[:spaces]); spaces < len(text) && spaces > last {
		return spaces - last
	}
	return spaces
}

type runeClass int

const (
	letterClass runeClass = iota
	numberClass
	spaceClass
	otherClass
)

func classOf(r rune) runeClass {
	switch {
	case unicode.IsLetter(r):
		return letterClass
	case unicode.IsNumber(r):
		return numberClass
	case unicode.IsSpace(r):
		return spaceClass
	}
	return otherClass
}

// bytesOf reads a piece's byte letters. A piece that has other characters reads as itself.
func bytesOf(piece string) string {
	bytes := make([]byte, 0, len(piece))
	for _, r := range piece {
		if int(r) >= len(letterBytes) || byteLetters[letterBytes[r]] != r {
			return piece
		}
		bytes = append(bytes, letterBytes[r])
	}
	return string(bytes)
}
