package tokenizer

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// spaceMark stands for a space inside SentencePiece's pieces.
const spaceMark = "▁"

// splitAround splits at each separator, which is dropped or becomes a word of its own.
func splitAround(in chunk, next func(chunk), keep bool, separates func(rune) bool) {
	start := 0
	for at := 0; at < len(in.text); {
		r, size := utf8.DecodeRuneInString(in.text[at:])
		if separates(r) {
			next(in.slice(start, at))
			if keep {
				next(in.slice(at, at+size))
			}
			start = at + size
		}
		at += size
	}
	next(in.slice(start, len(in.text)))
}

func splitSpaces(in chunk, next func(chunk)) { splitAround(in, next, false, unicode.IsSpace) }

// strip removes the given characters from either end.
func strip(left, right bool, removes func(rune) bool) step {
	return func(in chunk, next func(chunk)) {
		if right {
			in = in.slice(0, len(strings.TrimRightFunc(in.text, removes)))
		}
		if left {
			in = in.slice(len(in.text)-len(strings.TrimLeftFunc(in.text, removes)), len(in.text))
		}
		next(in)
	}
}

var spaceRuns = regexp.MustCompile(" {2,}")

func replace(pattern *regexp.Regexp, with string) step {
	return func(in chunk, next func(chunk)) {
		matches := pattern.FindAllStringIndex(in.text, -1)
		if matches == nil {
			next(in)
			return
		}
		out, done := newRewriter(len(in.text)), 0
		for _, m := range matches {
			if m[0] < m[1] {
				out.keep(in.slice(done, m[0]))
				out.write(with, in.origin(m[0], m[1]))
				done = m[1]
			}
		}
		out.keep(in.slice(done, len(in.text)))
		next(out.chunk())
	}
}

// A prependScheme tells which chunks get a space mark in front, in tokenizer.json's terms.
type prependScheme string

const (
	prependAlways prependScheme = "always"
	prependFirst  prependScheme = "first"
	prependNever  prependScheme = "never"
	// prependRegardless is SentencePiece's own way: even a chunk that starts with a mark gets one.
	prependRegardless prependScheme = "regardless"
)

// markSpaces turns spaces into space marks. A mark covers none of the caller's text, so
// that a word's first piece starts where the word does.
func markSpaces(prepend prependScheme) step {
	return func(in chunk, next func(chunk)) {
		out := newRewriter(len(in.text) + (strings.Count(in.text, " ")+1)*len(spaceMark))
		start := in.origins[0].start
		marked := in.text[0] == ' ' || strings.HasPrefix(in.text, spaceMark)
		if prepend == prependRegardless || !marked && (prepend == prependAlways || prepend == prependFirst && start == 0) {
			out.write(spaceMark, span{start, start})
		}
		for at, r := range in.text {
			origin := in.origins[at]
			if r == ' ' || r == '▁' {
				r, origin.start = '▁', origin.end
			}
			out.writeRune(r, origin)
		}
		next(out.chunk())
	}
}

// splitMarks starts a word at each space mark.
func splitMarks(in chunk, next func(chunk)) {
	for {
		at := strings.Index(in.text[1:], spaceMark) + 1
		if at == 0 {
			next(in)
			return
		}
		next(in.slice(0, at))
		in = in.slice(at, len(in.text))
	}
}
