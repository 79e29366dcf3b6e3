package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"xinfotabs/internal/engine/kernel/generate/spec"
)

// A format is a way to store keys and values.
type format struct {
	name       string
	valueBytes int
}

var wide, narrow = format{"Wide", 4}, format{"Narrow", 1}

// read gives the vector of that index in a block, as floats.
func (f format) read(at Mem, index int) VecVirtual {
	at = at.Offset(index * vectorBytes() / 4 * f.valueBytes)
	if f == wide {
		return loaded(at)
	}
	v := vector()
	VPMOVSXBD(at, v)
	VCVTDQ2PS(v, v)
	return v
}

func attentionKernels() {
	for _, f := range []format{wide, narrow} {
		for _, queries := range []int{1, spec.Band} {
			score(f, queries)
			mix("mix"+f.name, f, queries, false)
		}
	}
	mix("mixAhead", narrow, 1, true)
}

// eachEntry loops over the slots. entryAt gives the entry of the slot that is n places on.
func eachEntry(cache Mem, body func(entryAt func(n int) Mem)) {
	slots, stride := start("slots"), integer("stride")
	repeat(length("slots"), 1, func() {
		body(func(n int) Mem {
			entry := GP64()
			MOVLQSX(slots.Offset(4*n), entry)
			IMULQ(stride, entry)
			ADDQ(cache.Base, entry)
			return Mem{Base: entry}
		})
		ADDQ(U8(4), slots.Base)
	})
}

func prefetch() {
	begin("prefetch", "func(cache []byte, slots []int32, stride int)")
	eachEntry(start("cache"), func(entryAt func(int) Mem) {
		entry := entryAt(0)
		repeat(integer("stride"), spec.CacheLine, func() {
			PREFETCHT1(entry)
			ADDQ(U8(spec.CacheLine), entry.Base)
		})
	})
	RET()
}

// beginAttention starts the kernel for that many queries. Its first two slices hold a row for each.
func beginAttention(name string, queries int) (vectors, scores rowAddresses) {
	signature := "func(vector, scores []float32, cache []byte, slots []int32, stride"
	if queries == 1 {
		begin(name, signature+" int)")
		return rowAddresses{bases: []Register{start("vector").Base}}, rowAddresses{bases: []Register{start("scores").Base}}
	}
	begin(name+"Band", signature+", vectorStride, scoresStride int)")
	return addressRows(start("vector").Base, "vectorStride", queries), addressRows(start("scores").Base, "scoresStride", queries)
}

func score(f format, queries int) {
	query, scores := beginAttention("score"+f.name, queries)
	eachEntry(start("cache"), func(entryAt func(int) Mem) {
		key := entryAt(0)
		var sums [][]VecVirtual
		for range queries {
			sums = append(sums, zeros(min(chains, 2*chains/queries)))
		}
		repeat(length("vector"), spec.Block, func() {
			for i := range blockVectors() {
				v := f.read(key, i)
				for q, sum := range sums {
					VFMADD231PS(query.row(q).Offset(i*vectorBytes()), v, sum[i%len(sum)])
				}
			}
			ADDQ(U32(spec.Block*f.valueBytes), key.Base)
			query.advance(spec.Block * 4)
		})
		query.rewind("vector", 4)
		for q := range sums {
			sum := foldHeads(VADDPS, sums[q]...).AsX()
			if f == narrow {
				VMULPS(key, sum, sum)
			}
			VADDPS(scores.row(q), sum, sum)
			VMOVUPS(sum, scores.row(q))
		}
		scores.advance(spec.PositionBytes)
	})
	finish()
}

func mix(name string, f format, queries int, ahead bool) {
	dst, weights := beginAttention(name, queries)
	values, remaining := start("cache"), length("vector")
	// The sums of a pass may take half of the registers. Wide passes touch fewer cache lines.
	most := registers() / 2 / queries
	for _, vectors := range slices.Compact([]int{most, min(most, blockVectors())}) {
		mixPasses(f, queries, vectors, ahead, dst, weights, values, remaining)
	}
	finish()
}

func mixPasses(f format, queries, vectors int, ahead bool, dst, weights rowAddresses, values Mem, remaining Register) {
	passBytes := vectors * vectorBytes() / 4 * f.valueBytes
	repeatWhole(remaining, vectors*vectorBytes()/4, func() {
		sums := zeros(queries * vectors)
		eachEntry(values, func(entryAt func(int) Mem) {
			if ahead {
				// An entry is not aligned, so this pass's part of it may reach into one more line.
				later := entryAt(spec.Ahead)
				for offset := 0; offset <= passBytes; offset += spec.CacheLine {
					PREFETCHT1(later.Offset(offset))
				}
				PREFETCHT1(later.Idx(remaining, 1))
			}
			value := entryAt(0)
			var shares []VecVirtual
			for q := range queries {
				shares = append(shares, forHeads(weights.row(q)))
			}
			if f == narrow {
				scales := forHeads(value.Idx(remaining, 1))
				for _, share := range shares {
					VMULPS(scales, share, share)
				}
			}
			for i := range vectors {
				v := f.read(value, i)
				for q, share := range shares {
					VFMADD231PS(v, share, sums[q*vectors+i])
				}
			}
			weights.advance(spec.PositionBytes)
		})
		weights.rewind("slots", spec.PositionBytes)
		for i, sum := range sums {
			VMOVUPS(sum, dst.row(i/vectors).Offset(i%vectors*vectorBytes()))
		}
		dst.advance(vectors * vectorBytes())
		ADDQ(U32(passBytes), values.Base)
	})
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
		v = exp(v)[0]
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
