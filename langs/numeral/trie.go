package numeral

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A lexicon is a trie of folded words and phrases.
type lexicon struct {
	edges map[uint64]int32
	nodes []node
}

// A node has the senses of the word that ends there, and of the words that only start so.
type node struct{ whole, stem *sense }

func newLexicon() lexicon { return lexicon{make(map[uint64]int32, 2048), make([]node, 1, 2048)} }

// edge is one number, which Go's maps look up fastest.
func edge(from int32, r rune) uint64 { return uint64(from)<<32 | uint64(r) }

// fold gives one rune for those that writers use alike, and 0 for those that they may omit.
func fold(r rune) rune {
	switch {
	case r == '_' || r == '-' || r == '‑' || unicode.IsSpace(r):
		return ' '
	case r < utf8.RuneSelf:
	case isCommonHan(r):
		return r
	case r >= '\u064b' && r <= '\u0652', r == '\u093c', r == '\u0640':
		return 0
	case r >= '\u0958' && r <= '\u095f':
		return []rune(norm.NFD.String(string(r)))[0]
	default:
		if same, ok := alike[r]; ok {
			return same
		}
	}
	return unicode.ToLower(r)
}

var alike = map[rune]rune{'أ': 'ا', 'إ': 'ا', 'آ': 'ا', 'ё': 'е', 'ş': 'ș', 'Ş': 'ș', 'ţ': 'ț', 'ँ': 'ं'}

// entry finds or adds a word. One that ends in * stands for every word that starts so.
func (x *lexicon) entry(word string) *sense {
	word, isStem := strings.CutSuffix(word, "*")
	var at int32
	for _, r := range word {
		if r = fold(r); r == 0 {
			continue
		}
		if x.edges[edge(at, r)] == 0 {
			x.edges[edge(at, r)] = int32(len(x.nodes))
			x.nodes = append(x.nodes, node{})
		}
		at = x.edges[edge(at, r)]
	}
	place := &x.nodes[at].whole
	if isStem {
		place = &x.nodes[at].stem
	}
	if *place == nil {
		*place = &sense{}
	}
	return *place
}

// lookUp finds the longest listed word or phrase that text starts with, after any prefix.
func (l *locale) lookUp(text string) (*sense, int) {
	found, length := l.longest(text)
	for _, prefix := range l.prefixes {
		if rest, ok := strings.CutPrefix(text, prefix); ok {
			if s, n := l.longest(rest); s != nil && len(prefix)+n > length {
				found, length = s, len(prefix)+n
			}
		}
	}
	return found, length
}

func (l *locale) longest(text string) (found *sense, length int) {
	var at int32
	for end := 0; end < len(text); {
		r, size := utf8.DecodeRuneInString(text[end:])
		end += size
		if r = fold(r); r != 0 {
			if at = l.words.edges[edge(at, r)]; at == 0 {
				break
			}
		}
		if s := l.words.nodes[at].stem; s != nil {
			found, length = s, end+wordLength(text[end:])
		}
		s, next := l.words.nodes[at].whole, firstRune(text[end:])
		if s == nil || unicode.IsDigit(r) && unicode.IsDigit(next) {
			continue
		}
		ends := !inWord(next) || r != 0 && !inWord(r) || unicode.Is(unicode.Hangul, r)
		if ends || l.has("compounds") && s.is(isNumber|isScale|isAnd) && !s.is(isSymbol) {
			found, length = s, end
		}
	}
	return found, length
}
