package source

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestNoHintHidesAMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := strings.Split("a|abc|abc.a|.a|www|com|v|x|A|UTC|X|1|12|.|.|.|. |-|-|+|−| |/|://|@|#|{|}|%|s|_|[|]|1°N 2°E", "|")
	matches := make([]int, len(shapes))
	for range 20000 {
		text := ""
		for range random.IntN(9) {
			text += parts[random.IntN(len(parts))]
		}
		for i, shape := range shapes {
			if match := shape.pattern().FindString(text); match != "" {
				if matches[i]++; !shape.hint(text) {
					t.Fatalf("the hint of shape %d misses %q in %q", i, match, text)
				}
			}
		}
	}
	if slices.Contains(matches, 0) {
		t.Errorf("some shape was never tried: %v", matches)
	}
}
