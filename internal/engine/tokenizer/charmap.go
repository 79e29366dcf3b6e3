package tokenizer

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// A charMap is SentencePiece's compiled normalization: a double-array trie in the layout of
// darts-clone, whose leaves point at replacements that end in NUL.
type charMap struct {
	trie         []byte
	replacements string
}

// maxRuleLength is above any real rule's, and stops a walk through a corrupt trie that loops.
const maxRuleLength = 64

func parseCharMap(data []byte) (*charMap, error) {
	if len(data) >= 4 {
		size, rest := int64(binary.LittleEndian.Uint32(data)), data[4:]
		if size >= 4 && size%4 == 0 && size <= int64(len(rest)) && utf8.Valid(rest[size:]) {
			return &charMap{slices.Clone(rest[:size]), string(rest[size:])}, nil
		}
	}
	return nil, errors.New("its character map is malformed")
}

// unit gives a node of the trie, or one that matches nothing if there is none.
func (m *charMap) unit(at uint32) uint32 {
	if int64(at)*4 >= int64(len(m.trie)) {
		return 1<<32 - 1
	}
	return binary.LittleEndian.Uint32(m.trie[at*4:])
}

// lookup finds the longest or the shortest rule for the start of text. Its length is 0 if there is none.
func (m *charMap) lookup(text string, longest bool) (replacement string, length int) {
	const leafBit, valueBit = 1 << 8, 1 << 31
	children := func(unit uint32) uint32 { return unit >> 10 << (unit & (1 << 9) >> 6) }
	at := children(m.unit(0))
	for i := 0; i < min(len(text), maxRuleLength) && text[i] != 0; i++ {
		at ^= uint32(text[i])
		unit := m.unit(at)
		if unit&(valueBit|0xFF) != uint32(text[i]) {
			break
		}
		at ^= children(unit)
		if unit&leafBit == 0 {
			continue
		}
		if value := int(m.unit(at) &^ valueBit); value < len(m.replacements) {
			replacement, _, _ = strings.Cut(m.replacements[value:], "\x00")
			length = i + 1
		}
		if !longest {
			break
		}
	}
	return replacement, length
}

// byLongestRule normalizes as SentencePiece does.
func (m *charMap) byLongestRule(in chunk, next func(chunk)) {
	out := newRewriter(len(in.text))
	for at := 0; at < len(in.text); {
		replacement, length := m.lookup(in.text[at:], true)
		if length == 0 {
			_, length = utf8.DecodeRuneInString(in.text[at:])
			replacement = in.text[at : at+length]
		}
		out.write(replacement, in.origin(at, at+length))
		at += length
	}
	next(out.chunk())
}

// byGrapheme normalizes as the tokenizers library does: a short grapheme is replaced whole by
// the first rule that fits its start, and any other one character at a time.
func (m *charMap) byGrapheme(in chunk, next func(chunk)) {
	const longGrapheme = 6 // bytes
	out := newRewriter(len(in.text))
	for clusters := graphemes.FromString(in.text); clusters.Next(); {
		at, end := clusters.Start(), clusters.End()
		if end-at < longGrapheme {
			if replacement, length := m.lookup(in.text[at:end], false); length > 0 {
				out.write(replacement, in.origin(at, end))
				continue
			}
		}
		for at < end {
			_, size := utf8.DecodeRuneInString(in.text[at:end])
			replacement, length := m.lookup(in.text[at:at+size], false)
			if length == 0 {
				replacement = in.text[at : at+size]
			}
			out.write(replacement, in.origins[at])
			at += size
		}
	}
	next(out.chunk())
}
