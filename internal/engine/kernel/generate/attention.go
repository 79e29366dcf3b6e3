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

// A slotList is the slots of a cache that are still to be read.
type slotList struct {
	cache, next       Mem
	stride, remaining Register
}

func slotsOf(cache Mem) slotList {
	return slotList{cache, start("slots"), integer("stride"), length("slots")}
}

// entry gives that of the slot which is n places on.
func (s slotList) entry(n int) Mem {
	entry := GP64()
	MOVLQSX(s.next.Offset(4*n), entry)
	IMULQ(s.stride, entry)
	ADDQ(s.cache.Base, entry)
	return Mem{Base: entry}
}

func (s slotList) advance(slots int) { ADDQ(U8(4*slots), s.next.Base) }

// each loops over the slots, of which there is at least one.
func (s slotList) each(body func()) {
	repeat(s.remaining, 1, func() {
		body()
		s.advance(1)
	})
}

func prefetch() {
	begin("prefetch", "func(cache []byte, slots []int32, stride int)")
	slots := slotsOf(start("cache"))
	slots.each(func() {
		entry := slots.entry(0)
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
	slots := slotsOf(start("cache"))
	// Two keys at once halve the loads of queries, where there are registers for their sums.
	for keys := registers() / 16; keys > 0; keys-- {
		repeatWhole(slots.remaining, keys, func() {
			scoreKeys(f, queries, keys, query, scores, slots)
			slots.advance(keys)
			scores.advance(keys * spec.PositionBytes)
		})
	}
	finish()
}

func scoreKeys(f format, queries, keys int, query, scores rowAddresses, slots slotList) {
	entries, sums := make([]Mem, keys), make([][][]VecVirtual, keys) // By key, query and chain.
	for k := range keys {
		entries[k] = slots.entry(k)
		for range queries {
			sums[k] = append(sums[k], zeros(min(chains, 2*chains/queries)))
		}
	}
	repeat(length("vector"), spec.Block, func() {
		for i := range blockVectors() {
			var read []VecVirtual
			for _, entry := range entries {
				read = append(read, f.read(entry, i))
			}
			for q := range queries {
				v := loaded(query.row(q).Offset(i * vectorBytes()))
				for k, key := range read {
					VFMADD231PS(v, key, sums[k][q][i%len(sums[k][q])])
				}
			}
		}
		for _, entry := range entries {
			ADDQ(U32(spec.Block*f.valueBytes), entry.Base)
		}
		query.advance(spec.Block * 4)
	})
	query.rewind("vector", 4)
	for k, scales := range entries {
		for q := range queries {
			sum, at := foldHeads(VADDPS, sums[k][q]...).AsX(), scores.row(q).Offset(k*spec.PositionBytes)
			if f == narrow {
				VMULPS(scales, sum, sum)
			}
			VADDPS(at, sum, sum)
			VMOVUPS(sum, at)
		}
	}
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
		slots := slotsOf(values)
		slots.each(func() {
			if ahead {
				// An entry is not aligned, so this pass's part of it may reach into one more line.
				later := slots.entry(spec.Ahead)
				for offset := 0; offset <= passBytes; offset += spec.CacheLine {
					PREFETCHT1(later.Offset(offset))
				}
				PREFETCHT1(later.Idx(remaining, 1))
			}
			value := slots.entry(0)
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
