package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"xinfotabs/internal/engine/kernel/generate/spec"
)

// A format is a way to store keys and values.
type format struct {
	name       string
	valueBytes int
}

func (f format) narrow() bool { return f.valueBytes == 1 }

// read gives the vector of that index in a block, as floats.
func (f format) read(at Mem, index int) Op {
	at = at.Offset(index * vectorBytes() / 4 * f.valueBytes)
	if !f.narrow() {
		return at
	}
	v := vector()
	VPMOVSXBD(at, v)
	VCVTDQ2PS(v, v)
	return v
}

func attentionKernels() {
	for _, f := range []format{{"Wide", 4}, {"Narrow", 1}} {
		score(f)
		mix(f)
	}
}

func eachEntry(cache Mem, body func(entry Mem)) {
	slots, stride := start("slots"), integer("stride")
	repeat(length("slots"), 1, func() {
		entry := GP64()
		MOVLQSX(slots, entry)
		IMULQ(stride, entry)
		ADDQ(cache.Base, entry)
		body(Mem{Base: entry})
		ADDQ(U8(4), slots.Base)
	})
}

// eachPosition loops over the slots, with the entry and the scores of each.
func eachPosition(cache Mem, scoresName string, body func(entry, scores Mem)) {
	scores := start(scoresName)
	eachEntry(cache, func(entry Mem) {
		body(entry, scores)
		ADDQ(U8(spec.PositionBytes), scores.Base)
	})
}

func prefetch() {
	begin("prefetch", "func(cache []byte, slots []int32, stride int)")
	eachEntry(start("cache"), func(entry Mem) {
		repeat(integer("stride"), 64, func() {
			PREFETCHT1(entry)
			ADDQ(U8(64), entry.Base)
		})
	})
	RET()
}

func score(f format) {
	begin("score"+f.name, "func(query, scores []float32, keys []byte, slots []int32, stride int)")
	eachPosition(start("keys"), "scores", func(key, scores Mem) {
		sums := zeros(chains)
		eachVector(func(i int, at []Mem) {
			VFMADD231PS(f.read(key, i), loaded(at[0]), sums[i%chains])
			if i == blockVectors()-1 {
				ADDQ(U32(spec.Block*f.valueBytes), key.Base)
			}
		}, "query")
		sum := foldHeads(VADDPS, sums...).AsX()
		if f.narrow() {
			VMULPS(key, sum, sum)
		}
		VADDPS(scores, sum, sum)
		VMOVUPS(sum, scores)
	})
	finish()
}

func mix(f format) {
	begin("mix"+f.name, "func(dst, weights []float32, values []byte, slots []int32, stride int)")
	dst, values, remaining := start("dst"), start("values"), length("dst")
	repeat(remaining, spec.Block, func() {
		sums := zeros(blockVectors())
		eachPosition(values, "weights", func(value, weights Mem) {
			weight := forHeads(weights)
			if f.narrow() {
				VMULPS(forHeads(value.Idx(remaining, 1)), weight, weight)
			}
			for i, sum := range sums {
				VFMADD231PS(f.read(value, i), weight, sum)
			}
		})
		for i, sum := range sums {
			VMOVUPS(sum, dst.Offset(i*vectorBytes()))
		}
		ADDQ(U32(spec.Block*4), dst.Base)
		ADDQ(U32(spec.Block*f.valueBytes), values.Base)
	})
	finish()
}

func softmax() {
	begin("softmax", "func(scores []float32)")
	eachPair := func(body func(at Mem)) {
		at := start("scores")
		repeat(length("scores"), vectorBytes()/4, func() {
			body(at)
			ADDQ(U8(vectorBytes()), at.Base)
		})
	}
	high, sum, exp := loaded(start("scores")), zeros(1)[0], exponential()
	eachPair(func(at Mem) { VMAXPS(at, high, high) })
	foldHeads(VMAXPS, high)
	eachPair(func(at Mem) {
		v := loaded(at)
		VSUBPS(high, v, v)
		v = exp(v)
		VADDPS(v, sum, sum)
		VMOVUPS(v, at)
	})
	share := loaded(floats(1))
	VDIVPS(foldHeads(VADDPS, sum), share, share)
	eachPair(func(at Mem) {
		v := vector()
		VMULPS(at, share, v)
		VMOVUPS(v, at)
	})
	finish()
}
