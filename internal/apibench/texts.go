package apibench

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/layouts"
	"xinfotabs/internal/testenv"
)

// A Pair is an English text and its translation.
type Pair struct{ English, Text string }

// cells gives the distinct cells of XInfoTabS's dev tables, from those that kept their shape.
func cells(b *testing.B, tag string) (pairs []Pair) {
	b.Helper()
	read := func(tag string) dataset.Dataset {
		data, err := layouts.Read(testenv.Corpora(b, "xinfotabs-2022", tag), dataset.Options{}, "dev")
		if err != nil {
			b.Fatal(err)
		}
		return data
	}
	english, translated, seen := read("en"), read(tag), map[string]bool{}
	for _, id := range english.Splits[0].TableIDs() {
		from, to := english.Tables[id].Cells, translated.Tables[id].Cells
		if !slices.EqualFunc(from, to, func(a, b dataset.Cell) bool { return a.Row == b.Row }) {
			continue
		}
		for i, cell := range from {
			if !seen[cell.Text] && strings.TrimSpace(cell.Text) != "" {
				seen[cell.Text], pairs = true, append(pairs, Pair{cell.Text, to[i].Text})
			}
		}
	}
	return pairs
}

// news gives the sentences of NTREX.
func news(b *testing.B, tag string) (pairs []Pair) {
	b.Helper()
	read := func(tag string) []string {
		text, err := os.ReadFile(testenv.Corpora(b, "ntrex", tag+".txt"))
		if err != nil {
			b.Fatal(err)
		}
		return strings.Split(strings.TrimSpace(string(text)), "\n")
	}
	translated := read(tag)
	for i, english := range read("en") {
		pairs = append(pairs, Pair{strings.TrimSpace(english), strings.TrimSpace(translated[i])})
	}
	return pairs
}

// joined puts pairs together, from the first again if need be, until the translation has a size in bytes.
func joined(pairs []Pair, size int) Pair {
	var english, text strings.Builder
	for i := 0; text.Len() < size; i++ {
		english.WriteString(pairs[i%len(pairs)].English + " ")
		text.WriteString(pairs[i%len(pairs)].Text + " ")
	}
	return Pair{english.String(), text.String()}
}

// median is the pair of the middle length. It is no copy, which a scorer would not give to its model.
func median(pairs []Pair) Pair {
	pairs = slices.DeleteFunc(slices.Clone(pairs), func(p Pair) bool { return p.English == p.Text })
	slices.SortStableFunc(pairs, func(a, b Pair) int { return cmp.Compare(len(a.English), len(b.English)) })
	return pairs[len(pairs)/2]
}
