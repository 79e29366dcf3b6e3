package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// positionBytes is the size of one position's scores.
const positionBytes = 16

// A format is a way to store keys and values.
type format struct {
	name       string
	valueBytes int
}

func (f format) narrow() bool { return f.valueBytes == 1 }

// read gives the vector of that index in a block, as floats.
func (f format) read(at Mem, index int) Op {
	at = at.Offset(index * 8 * f.valueBytes)
	if !f.narrow() {
		return at
	}
	v := YMM()
	VPMOVSXBD(at, v)
	VCVTDQ2PS(v, v)
	return v
}

func attentionKernels() {
	for _, f := range []format{{"Wide", 4}, {"Narrow", 1}} {
		score(f)
		mix(f)
	}
	softmax()
}

// eachEntry loops over the slots, with the entry and the scores of each.
func eachEntry(cache Mem, scoresName string, body func(entry, scores Mem)) {
	slots, scores, stride := start("slots"), start(scoresName), integer("stride")
	repeat(length("slots"), 1, func() {
		entry := GP64()
		MOVLQSX(slots, entry)
		IMULQ(stride, entry)
		ADDQ(cache.Base, entry)
		body(Mem{Base: entry}, scores)
		ADDQ(U8(4), slots.Base)
		ADDQ(U8(positionBytes), scores.Base)
	})
}

func score(f format) {
	begin("score"+f.name+"AVX2", "func(query, scores []float32, keys []byte, slots []int32, stride int)")
	eachEntry(start("keys"), "scores", func(key, scores Mem) {
		sums := zeros(chains)
		eachVector(func(i int, at []Mem) {
			VFMADD231PS(f.read(key, i), loaded(at[0]), sums[i%chains])
			if i == blockVectors-1 {
				ADDQ(U32(block*f.valueBytes), key.Base)
			}
		}, "query")
		sum := foldHalves(VADDPS, sums...).AsX()
		if f.narrow() {
			VMULPS(key, sum, sum)
		}
		VADDPS(scores, sum, sum)
		VMOVUPS(sum, scores)
	})
	finish()
}

func mix(f format) {
	begin("mix"+f.name+"AVX2", "func(dst, weights []float32, values []byte, slots []int32, stride int)")
	dst, values, remaining := start("dst"), start("values"), length("dst")
	repeat(remaining, block, func() {
		sums := zeros(blockVectors)
		eachEntry(values, "weights", func(value, weights Mem) {
			weight := YMM()
			VBROADCASTF128(weights, weight)
			if f.narrow() {
				scales := YMM()
				VBROADCASTF128(value.Idx(remaining, 1), scales)
				VMULPS(scales, weight, weight)
			}
			for i, sum := range sums {
				VFMADD231PS(f.read(value, i), weight, sum)
			}
		})
		for i, sum := range sums {
			VMOVUPS(sum, dst.Offset(i*vectorBytes))
		}
		ADDQ(U32(block*4), dst.Base)
		ADDQ(U32(block*f.valueBytes), values.Base)
	})
	finish()
}

func softmax() {
	begin("softmaxAVX2", "func(scores []float32)")
	eachPair := func(body func(at Mem)) {
		at := start("scores")
		repeat(length("scores"), vectorBytes/4, func() {
			body(at)
			ADDQ(U8(vectorBytes), at.Base)
		})
	}
	high, sum, exp := loaded(start("scores")), zeros(1)[0], exponential()
	eachPair(func(at Mem) { VMAXPS(at, high, high) })
	foldHalves(VMAXPS, high)
	eachPair(func(at Mem) {
		v := loaded(at)
		VSUBPS(high, v, v)
		v = exp(v)
		VADDPS(v, sum, sum)
		VMOVUPS(v, at)
	})
	share := loaded(floats(1))
	VDIVPS(foldHalves(VADDPS, sum), share, share)
	eachPair(func(at Mem) {
		v := YMM()
		VMULPS(at, share, v)
		VMOVUPS(v, at)
	})
	finish()
}
