package tokenizer

import (
	_ "embed"
	"slices"
	"strings"

	"xinfotabs/langs"
)

// alphabets has a line for each language in the Latin script, with the letters that it needs
// beyond ASCII, and one for each other script, with a sample of its common letters. A language's
// second script has a line under its whole tag.
//
//go:embed data/alphabets.txt
var alphabets string

// writes tells whether the vocabulary is known to have a language's letters.
func (p *pipeline) writes(l langs.Language) bool {
	for line := range strings.Lines(alphabets) {
		name, letters, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name == l.String() || name == l.Script() && l.Plain() {
			return !slices.Contains(p.appendIDs(nil, letters), p.vocab.unknown)
		}
	}
	return false
}
