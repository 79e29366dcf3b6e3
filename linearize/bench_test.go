package linearize_test

import (
	"regexp"
	"testing"

	"xinfotabs/internal/apibench"
	"xinfotabs/linearize"
)

func BenchmarkAPI(b *testing.B) {
	word := regexp.MustCompile(`\pL+`)
	for _, load := range apibench.Loads(b, 800, 10, 100) {
		entities, lines, replies := map[int][]linearize.Entity{}, map[int]linearize.Line{}, map[int]string{}
		mark := func(i int, pair apibench.Pair) linearize.Line {
			return linearize.Line{Frame: linearize.Frame{"Person", "Known for"}, Text: pair.Text, Names: linearize.Names(pair.Text, entities[i])}
		}
		for i, pair := range load.Pairs {
			// Every fifth word stands for a name.
			for n, at := range word.FindAllStringIndex(pair.Text, -1) {
				if n%5 == 0 {
					entities[i] = append(entities[i], linearize.Entity{Span: linearize.Span{Start: at[0], End: at[1]}, Label: "PER"})
				}
			}
			lines[i] = mark(i, pair)
			replies[i] = lines[i].String()
		}
		apibench.Each(b, "mark", load, func(i int, pair apibench.Pair) { _ = mark(i, pair).String() })
		apibench.Each(b, "parse", load, func(i int, _ apibench.Pair) { _, _ = lines[i].Read(replies[i], "") })
	}
}
