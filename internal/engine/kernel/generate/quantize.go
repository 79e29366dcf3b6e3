package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

func quantizingKernels() {
	valueRange()
	rotate()
	quantize()
	shrink()
}

func valueRange() {
	begin("rangeAVX2", "func(x []float32) (low, high float32)")
	var lows, highs []VecVirtual
	first := start("x")
	for range chains {
		lows, highs = append(lows, loaded(first)), append(highs, loaded(first))
	}
	eachVector(func(i int, at []Mem) {
		v := loaded(at[0])
		VMINPS(v, lows[i%chains], lows[i%chains])
		VMAXPS(v, highs[i%chains], highs[i%chains])
	}, "x")
	fold(0, VMINPS, lows)
	fold(1, VMAXPS, highs)
	finish()
}

func rotate() {
	begin("rotateAVX2", "func(dst, x []float32, signs *[64]float32)")
	dst, x, signs := start("dst"), start("x"), pointer("signs")
	withinVector := []struct {
		swap  func(v, dst Op)
		signs VecVirtual
	}{
		{swap4, loaded(floats(1, 1, 1, 1, -1, -1, -1, -1))},
		{swap2, loaded(floats(1, 1, -1, -1))},
		{swap1, loaded(floats(1, -1))},
	}
	repeat(length("dst"), block, func() {
		var v [blockVectors]VecVirtual
		for i := range v {
			v[i] = loaded(x.Offset(i * vectorBytes))
			VMULPS(signs.Offset(i*vectorBytes), v[i], v[i])
		}
		for span := len(v) / 2; span > 0; span /= 2 {
			for i := range v {
				if i&span == 0 {
					difference := YMM()
					VSUBPS(v[i+span], v[i], difference)
					VADDPS(v[i+span], v[i], v[i])
					v[i+span] = difference
				}
			}
		}
		for _, stage := range withinVector {
			for i := range v {
				other := YMM()
				stage.swap(v[i], other)
				VFMADD213PS(other, stage.signs, v[i])
			}
		}
		for i := range v {
			VMOVUPS(v[i], dst.Offset(i*vectorBytes))
		}
		ADDQ(U32(block*4), x.Base)
		ADDQ(U32(block*4), dst.Base)
	})
	finish()
}

// toBytes writes x to dst as signed bytes, after scale has brought each vector into range.
func toBytes(dst Mem, scale func(v VecVirtual)) {
	// Packing works on each half of a vector apart; this puts the words back in order.
	order := loaded(words(0, 4, 1, 5, 2, 6, 3, 7))
	var v [4]VecVirtual
	eachVector(func(i int, at []Mem) {
		v[i%4] = loaded(at[0])
		scale(v[i%4])
		VCVTPS2DQ(v[i%4], v[i%4])
		if i%4 == 3 {
			VPACKSSDW(v[1], v[0], v[0])
			VPACKSSDW(v[3], v[2], v[2])
			VPACKSSWB(v[2], v[0], v[0])
			VPERMD(v[0], order, v[0])
			VMOVDQU(v[0], dst)
			ADDQ(U8(vectorBytes), dst.Base)
		}
	}, "x")
}

func quantize() {
	begin("quantizeAVX2", "func(x []float32, dst []byte, low, perUnit float32)")
	low, perUnit := spread("low"), spread("perUnit")
	toBytes(start("dst"), func(v VecVirtual) {
		VSUBPS(low, v, v)
		VMULPS(perUnit, v, v)
	})
	finish()
}

func shrink() {
	begin("shrinkAVX2", "func(x []float32, dst []byte)")
	largest, magnitude := zeros(chains), loaded(words(1<<31-1))
	eachVector(func(i int, at []Mem) {
		v := YMM()
		VANDPS(at[0], magnitude, v)
		VMAXPS(v, largest[i%chains], largest[i%chains])
	}, "x")
	scales, perUnit, dst := foldHalves(VMAXPS, largest...), loaded(floats(127)), start("dst")
	VMAXPS(floats(1e-30), scales, scales)
	VDIVPS(scales, perUnit, perUnit)
	VMULPS(floats(1.0/127), scales, scales)
	toBytes(dst, func(v VecVirtual) { VMULPS(perUnit, v, v) })
	VMOVUPS(scales.AsX(), dst)
	finish()
}
