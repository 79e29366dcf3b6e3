package kernel

// Heads is how many attention heads are worked on at once. Their values are interleaved, so
// that each head keeps to its own vector lanes and nothing is summed across lanes. Scores are
// interleaved in the same way: Heads of them for each position.
const Heads = 4

// Attention reads keys and values in one format. A wide entry is plain floats. A narrow entry
// is int8 values, followed by a float scale for each head. The entry of position j begins
// slots[j]*stride bytes into the cache.
type Attention struct {
	// Score adds the dot products of the vector and each key to scores. Mix sets the vector to
	// the sum of the values, each times its score.
	Score, Mix func(vector, scores []float32, cache []byte, slots []int32, stride int)
	// These do the same for a Band of vectors and their scores, which follow the first ones at
	// strides of so many bytes, and read the cache only once.
	ScoreBand, MixBand func(vector, scores []float32, cache []byte, slots []int32, stride, vectorStride, scoresStride int)
}

// Band is how many queries can share a reading of the cache.
const Band = 4

// Ahead is how many slots in advance MixAhead fetches an entry from memory. That many must follow
// the end of its slots.
const Ahead = 64

type single = func(vector, scores []float32, cache []byte, slots []int32, stride int)

// oneByOne is for instruction sets that have no kernels for a Band.
func oneByOne(score, mix single) Attention {
	band := func(kernel single) func([]float32, []float32, []byte, []int32, int, int, int) {
		return func(vector, scores []float32, cache []byte, slots []int32, stride, vectorStride, scoresStride int) {
			for i := range Band {
				v, s := i*vectorStride/4, i*scoresStride/4
				kernel(vector[v:v+len(vector)], scores[s:s+len(scores)], cache, slots, stride)
			}
		}
	}
	return Attention{score, mix, band(score), band(mix)}
}

// NarrowBytes is the size of a narrow entry of n values.
func NarrowBytes(n int) int { return n + 4*Heads }
