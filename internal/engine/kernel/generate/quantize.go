package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"xinfotabs/internal/engine/kernel/generate/spec"
)

func quantizingKernels() {
	valueRange()
	rotate()
	quantize()
	shrink()
}

func valueRange() {
	begin("range", "func(x []float32) (low, high float32)")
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
	begin("rotate", "func(dst, x []float32, signs *[64]float32)")
	signs := pointer("signs")
	eachPass(func(at ...[]Mem) {
		dst, x := at[0], at[1]
		v := make([]VecVirtual, len(x))
		for i := range v {
			v[i] = loaded(x[i])
			VMULPS(signs.Offset(i%blockVectors()*vectorBytes()), v[i], v[i])
		}
		for span := blockVectors() / 2; span > 0; span /= 2 {
			for i := range v {
				if i&span == 0 {
					difference := vector()
					VSUBPS(v[i+span], v[i], difference)
					VADDPS(v[i+span], v[i], v[i])
					v[i+span] = difference
				}
			}
		}
		for span := vectorBytes() / 8; span > 0; span /= 2 {
			butterfly := loaded(floats(slices.Concat(slices.Repeat([]float32{1}, span), slices.Repeat([]float32{-1}, span))...))
			for i := range v {
				VFMADD213PS(swapped(v[i], span), butterfly, v[i])
			}
		}
		for i := range v {
			VMOVUPS(v[i], dst[i])
		}
	}, "dst", "x")
	finish()
}

// toBytes writes x to dst as bytes, after scale has brought each vector into range. With AVX2
// that is the range of a signed byte.
func toBytes(dst Mem, scale func(v VecVirtual)) {
	var v [4]VecVirtual
	eachVector(func(i int, at []Mem) {
		v[i%4] = loaded(at[0])
		scale(v[i%4])
		VCVTPS2DQ(v[i%4], v[i%4])
		if !isAVX2() {
			VPMOVDB(v[i%4], dst)
			ADDQ(U8(vectorBytes()/4), dst.Base)
		} else if i%4 == 3 {
			VPACKSSDW(v[1], v[0], v[0])
			VPACKSSDW(v[3], v[2], v[2])
			VPACKSSWB(v[2], v[0], v[0])
			// Packing works on each half of a vector apart; this puts the words back in order.
			VPERMD(v[0], loaded(words(0, 4, 1, 5, 2, 6, 3, 7)), v[0])
			VMOVDQU(v[0], dst)
			ADDQ(U8(vectorBytes()), dst.Base)
		}
	}, "x")
}

func quantize() {
	begin("quantize", "func(x []float32, dst []byte, low, perUnit float32)")
	low, perUnit := spread("low"), spread("perUnit")
	toBytes(start("dst"), func(v VecVirtual) {
		VSUBPS(low, v, v)
		VMULPS(perUnit, v, v)
	})
	finish()
}

func shrink() {
	begin("shrink", "func(x []float32, dst []byte)")
	largest, magnitude := zeros(chains), loaded(words(1<<31-1))
	eachVector(func(i int, at []Mem) {
		v := vector()
		VANDPS(at[0], magnitude, v)
		VMAXPS(v, largest[i%chains], largest[i%chains])
	}, "x")
	scales, perUnit, dst := foldHeads(VMAXPS, largest...), loaded(floats(127)), start("dst")
	VMAXPS(floats(spec.Tiny), scales, scales)
	VDIVPS(scales, perUnit, perUnit)
	VMULPS(floats(1.0/127), scales, scales)
	toBytes(dst, func(v VecVirtual) { VMULPS(perUnit, v, v) })
	VMOVUPS(scales.AsX(), dst)
	finish()
}
