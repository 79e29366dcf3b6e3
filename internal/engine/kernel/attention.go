package kernel

// Heads is how many attention heads are worked on at once. Their values are interleaved, so
// that each head keeps to its own vector lanes and nothing is summed across lanes. Scores are
// interleaved in the same way: Heads of them for each position.
const Heads = 4

// Attention reads keys and values in one format. A wide entry is plain floats. A narrow entry
// is int8 values, followed by a float scale for each head. The entry of position j begins
// slots[j]*stride bytes into the cache.
type Attention struct {
	// Score adds the dot products of the query and each key to scores.
	Score func(query, scores []float32, keys []byte, slots []int32, stride int)
	// Mix sets dst to the sum of the values, each times its weight.
	Mix func(dst, weights []float32, values []byte, slots []int32, stride int)
}

// NarrowBytes is the size of a narrow entry of n values.
func NarrowBytes(n int) int { return n + 4*Heads }
