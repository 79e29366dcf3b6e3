package main

import (
	"slices"

	"xinfotabs/internal/engine/kernel/generate/spec"
)

func quantizingKernels() {
	function("rangeNEON", "func(x []float32) (low, high float32)", valueRange)
	function("rotateNEON", "func(dst, x []float32, signs *[64]float32)", rotate)
	function("quantizeNEON", "func(x []float32, dst []byte, low, perUnit float32)", quantize)
	function("shrinkNEON", "func(x []float32, dst []byte)", shrink)
}

func valueRange() {
	first := start("x").at(0)
	lows, highs := first.loaded(groupSize), first.loaded(groupSize)
	eachGroup(func(_ int, at []address) {
		v := at[0].loaded(groupSize)
		fmin(lows, lows, v)
		fmax(highs, highs, v)
	}, "x")
	fold(0, fmin, lows)
	fold(1, fmax, highs)
}

func rotate() {
	signs, signs2, signs1 := integer("signs"), constant(1, 1, -1, -1), constant(1, -1)
	block, spare := newGroup(blockGroups*groupSize), newGroup(groupSize)
	dst, x := start("dst"), start("x")
	repeat(length("dst"), spec.Block, func() {
		x.at(0).load(block)
		for i := 0; i < len(block); i += groupSize {
			v := block[i:][:groupSize]
			signs.at(i * vectorBytes).load(spare)
			fmul(v, v, spare)
		}
		for span := len(block) / 2; span > 0; span /= 2 {
			for i := range block {
				if i&span == 0 {
					fsub(spare.one(0), block.one(i), block.one(i+span))
					fadd(block.one(i), block.one(i), block.one(i+span))
					block[i+span], spare[0] = spare[0], block[i+span]
				}
			}
		}
		for v := range slices.Chunk(block, groupSize) {
			swap2(spare, v)
			fmla(spare, v, signs2)
			swap1(v, spare)
			fmla(v, spare, signs1)
		}
		dst.at(0).store(block)
		x.advance(spec.Block * 4)
		dst.advance(spec.Block * 4)
	})
}

// toBytes writes x to dst as signed bytes, after scale has brought each group into range.
func toBytes(dst register, scale func(v group)) {
	eachGroup(func(_ int, at []address) {
		v := at[0].loaded(groupSize)
		scale(v)
		toInteger(v, v)
		pack(v.one(0), v)
		emit("FMOVQ.P F%d, %s", v[0], dst.at(vectorBytes))
	}, "x")
}

func quantize() {
	low, perUnit := spreadParam("low"), spreadParam("perUnit")
	toBytes(start("dst"), func(v group) {
		fsub(v, v, low)
		fmul(v, v, perUnit)
	})
}

func shrink() {
	largest := zeros(groupSize)
	eachGroup(func(_ int, at []address) {
		v := at[0].loaded(groupSize)
		fabs(v, v)
		fmax(largest, largest, v)
	}, "x")
	scales, perUnit, dst := foldHeads(fmax, largest), constant(127), start("dst")
	fmax(scales, scales, constant(spec.Tiny))
	fdiv(perUnit, perUnit, scales)
	fmul(scales, scales, constant(1.0/127))
	toBytes(dst, func(v group) { fmul(v, v, perUnit) })
	dst.at(0).store(scales)
}
