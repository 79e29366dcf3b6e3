package kernel

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func normal(random *rand.Rand, n int, deviation float64) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(random.NormFloat64() * deviation)
	}
	return values
}

func requireClose(t *testing.T, name string, got, want []float32) {
	t.Helper()
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= 3e-5*(1+math.Abs(float64(want[i])))) {
			t.Fatalf("%s: value %d of %d is %v, want %v", name, i, len(want), got[i], want[i])
		}
	}
}

func levels(data []byte) []float32 {
	values := make([]float32, len(data))
	for i, level := range data {
		values[i] = float32(int8(level))
	}
	return values
}

func TestVectorKernelsAgreeWithPortable(t *testing.T) {
	cases := map[string]func(s Set, x, y []float32) []float32{
		"Add":      func(s Set, x, y []float32) []float32 { s.Add(x, y); return x },
		"Multiply": func(s Set, x, y []float32) []float32 { s.Multiply(x, y); return x },
		"Dot":      func(s Set, x, y []float32) []float32 { return []float32{s.Dot(x, y) / 100} },
		"Sum":      func(s Set, x, _ []float32) []float32 { return []float32{s.Sum(x) / 100} },
		"ReLU":     func(s Set, x, _ []float32) []float32 { s.ReLU(x); return x },
		"Softmax":  func(s Set, x, _ []float32) []float32 { s.Softmax(x[2*Heads:]); return x },
		"Affine":   func(s Set, x, y []float32) []float32 { s.Affine(x, x, y, slices.Clone(x), 0.5, 0.25); return x },
		"Rotate":   func(s Set, x, y []float32) []float32 { s.Rotate(x, x, (*[Block]float32)(y)); return x },
		"Positive": func(s Set, x, _ []float32) []float32 {
			x[5] = 0
			masks := Bytes(x[:len(x)/Block*2])
			found := make([]uint64, len(x)/Block)
			s.Positive(x, found)
			for i, mask := range found {
				binary.LittleEndian.PutUint64(masks[8*i:], mask)
			}
			return levels(masks)
		},
		"Range": func(s Set, x, _ []float32) []float32 {
			low, high := s.Range(x)
			return []float32{low, high}
		},
		"SumExp": func(s Set, x, _ []float32) []float32 {
			x[3] = float32(math.Inf(-1))
			return []float32{s.SumExp(x, slices.Max(x))}
		},
		"Gate": func(s Set, x, _ []float32) []float32 {
			x[0], x[1] = 1e6, -1e6
			s.Gate(x, NewCurve(1.6, 0.07, 1e-3, 1e-4, 1e-5, 1e-6, 1e-8))
			return x
		},
		"Shrink": func(s Set, x, _ []float32) []float32 {
			for i := 0; i < len(x); i += Heads {
				x[i] = 0
			}
			dst := make([]byte, NarrowBytes(len(x)))
			s.Shrink(x, dst)
			return append(levels(dst[:len(x)]), Floats(dst[len(x):])...)
		},
	}
	eachNative(t, func(t *testing.T, set Set, random *rand.Rand) {
		cases["Quantize"] = func(s Set, x, _ []float32) []float32 {
			low, high := valueRange(x)
			dst := make([]byte, len(x)+Block)
			s.Quantize(x, dst, low, set.MaxInput/(high-low))
			return levels(dst)
		}
		for _, n := range []int{Block, 3 * Block, 12 * Block} {
			for _, deviation := range []float64{0.1, 3, 30} {
				x, y := normal(random, n, deviation), normal(random, n, 0.1)
				for name, run := range cases {
					requireClose(t, name, run(set, slices.Clone(x), y), run(portable, slices.Clone(x), y))
				}
			}
		}
	})
}

func TestAttentionAgreesWithPortable(t *testing.T) {
	eachNative(t, func(t *testing.T, set Set, random *rand.Rand) {
		for _, size := range []int{Block, 4 * Block, 9 * Block} {
			for _, slots := range [][]int32{{2}, {0, 1, 2, 3}, {8, 0, 5, 5, 1}} {
				const entries = 9
				stride := 4*size + 48
				wide, narrow := normal(random, entries*stride/4, 1), make([]byte, entries*stride)
				for i := range entries {
					shrink(wide[i*stride/4:][:size], narrow[i*stride:])
				}
				// Each row ends in a gap, which must stay as it is.
				queryRow, count := size+16, len(slots)*Heads
				query, bias := normal(random, Band*queryRow, 0.3), normal(random, Band*(count+Heads), 1)
				run := func(a Attention, cache []byte) []float32 {
					scores, mixed := slices.Clone(bias), slices.Clone(query)
					a.Score(query[:size], scores[:count], cache, slots, stride)
					a.Mix(mixed[:size], bias[:count], cache, slots, stride)
					bandScores, bandMixed := slices.Clone(bias), slices.Clone(query)
					a.ScoreBand(query[:size], bandScores[:count], cache, slots, stride, 4*queryRow, 4*(count+Heads))
					a.MixBand(bandMixed[:size], bias[:count], cache, slots, stride, 4*queryRow, 4*(count+Heads))
					return slices.Concat(scores, mixed, bandScores, bandMixed)
				}
				requireClose(t, "wide", run(set.Wide, Bytes(wide)), run(portable.Wide, Bytes(wide)))
				requireClose(t, "narrow", run(set.Narrow, narrow), run(portable.Narrow, narrow))

				plain, ahead := slices.Clone(query), slices.Clone(query)
				set.Narrow.Mix(plain[:size], bias[:count], narrow, slots, stride)
				set.MixAhead(ahead[:size], bias[:count], narrow, slices.Grow(slots, Ahead), stride)
				if !slices.Equal(ahead, plain) {
					t.Fatalf("fetching ahead gives %v, not %v", ahead, plain)
				}
			}
		}
	})
}
