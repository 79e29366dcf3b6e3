package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Random values leave most lanes without an extreme, so a lane that is skipped would go unseen.
func TestAnExtremeIsFoundInEveryPlace(t *testing.T) {
	eachNative(t, func(t *testing.T, set Set, random *rand.Rand) {
		for place := range 2 * Block {
			for _, extreme := range []float32{-500, 500} {
				x := normal(random, 2*Block, 1)
				x[place] = extreme
				run := func(s Set) []float32 {
					shares, entry := slices.Clone(x), make([]byte, NarrowBytes(len(x)))
					low, high := s.Range(x)
					s.Softmax(shares)
					s.Shrink(x, entry)
					return slices.Concat([]float32{low, high}, shares, Floats(entry[len(x):]))
				}
				requireClose(t, "range, softmax and scales", run(set), run(portable))
			}
		}
	})
}
