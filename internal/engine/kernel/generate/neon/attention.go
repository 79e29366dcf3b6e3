package main

import "xinfotabs/internal/engine/kernel/generate/spec"

// A format is a way to store keys and values.
type format struct {
	name       string
	valueBytes int
}

func (f format) narrow() bool { return f.valueBytes == 1 }

// reader loads its constants, and gives a function that reads a block's group i as floats.
func (f format) reader() func(block register, i int) group {
	if !f.narrow() {
		return func(block register, i int) group { return block.at(4 * i * groupFloats).loaded(groupSize) }
	}
	// One lookup takes a byte to the top of each lane, sign and all. An index of 0xff gives zero.
	var indexes group
	for i := uint32(0); i < groupFloats; i += 4 {
		const low = 0xffffff
		indexes = append(indexes, words(i<<24|low, (i+1)<<24|low, (i+2)<<24|low, (i+3)<<24|low).loaded(1)...)
	}
	return func(block register, i int) group {
		v := newGroup(groupSize)
		lookUp(v, block.at(i*groupFloats).loaded(1), indexes)
		topByteToFloat(v, v)
		return v
	}
}

func attentionKernels() {
	for _, f := range []format{{"Wide", 4}, {"Narrow", 1}} {
		function("score"+f.name+"NEON", "func(query, scores []float32, keys []byte, slots []int32, stride int)", f.score)
		function("mix"+f.name+"NEON", "func(dst, weights []float32, values []byte, slots []int32, stride int)", f.mix)
	}
	function("softmaxNEON", "func(scores []float32)", softmax)
	function("prefetchARM64", "func(cache []byte, slots []int32, stride int)", prefetch)
}

func eachEntry(cache register, body func(entry register)) {
	slots, stride := start("slots"), integer("stride")
	repeat(length("slots"), 1, func() {
		entry := newRegister()
		emit("MOVW.P %s, %s", slots.at(4), entry)
		emit("MADD %s, %s, %s, %[3]s", stride, cache, entry)
		body(entry)
	})
}

// eachPosition loops over the slots, with the entry and the scores of each.
func eachPosition(cache register, scoresName string, body func(entry register, scores address)) {
	scores := start(scoresName)
	eachEntry(cache, func(entry register) {
		body(entry, scores.at(0))
		scores.advance(spec.PositionBytes)
	})
}

func prefetch() {
	eachEntry(start("cache"), func(entry register) {
		repeat(integer("stride"), spec.CacheLine, func() {
			entry.prefetch()
			entry.advance(spec.CacheLine)
		})
	})
}

func (f format) score() {
	read := f.reader()
	eachPosition(start("keys"), "scores", func(key register, scores address) {
		sums := zeros(groupSize)
		eachGroup(func(i int, at []address) {
			fmla(sums, read(key, i), at[0].loaded(groupSize))
			if i == blockGroups-1 {
				key.advance(spec.Block * f.valueBytes)
			}
		}, "query")
		sum := foldHeads(fadd, sums)
		if f.narrow() {
			fmul(sum, sum, key.at(0).loaded(1))
		}
		fadd(sum, sum, scores.loaded(1))
		scores.store(sum)
	})
}

func (f format) mix() {
	read, dst, values, remaining := f.reader(), start("dst"), start("values"), length("dst")
	repeat(remaining, spec.Block, func() {
		sums := zeros(blockGroups * groupSize)
		eachPosition(values, "weights", func(value register, weights address) {
			weight := weights.loaded(1)
			if f.narrow() {
				fmul(weight, weight, value.plus(remaining).at(0).loaded(1))
			}
			for i := range blockGroups {
				scoped(func() { fmla(sums[i*groupSize:][:groupSize], read(value, i), weight) })
			}
		})
		dst.at(0).store(sums)
		dst.advance(spec.Block * 4)
		values.advance(spec.Block * f.valueBytes)
	})
}

func softmax() {
	const pair = 2
	eachPair := func(body func(v group, at address)) {
		scores := start("scores")
		repeat(length("scores"), pair*spec.PositionBytes/4, func() {
			body(scores.at(0).loaded(pair), scores.at(0))
			scores.advance(pair * spec.PositionBytes)
		})
	}
	highs, sums, exp := start("scores").at(0).loaded(pair), zeros(pair), exponential()
	eachPair(func(v group, _ address) { fmax(highs, highs, v) })
	high := foldHeads(fmax, highs)
	eachPair(func(v group, at address) {
		fsub(v, v, high)
		exp(v)
		fadd(sums, sums, v)
		at.store(v)
	})
	share := constant(1)
	fdiv(share, share, foldHeads(fadd, sums))
	eachPair(func(v group, at address) {
		fmul(v, v, share)
		at.store(v)
	})
}
