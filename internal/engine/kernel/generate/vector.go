package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// chains is how many running totals hide the latency of an addition.
const chains = 4

func vectorKernels() {
	pairwise("add", VADDPS)
	pairwise("multiply", VMULPS)
	total("dot", "func(x, y []float32) float32", func(sum VecVirtual, at []Mem) { VFMADD231PS(at[1], loaded(at[0]), sum) }, "x", "y")
	total("sum", "func(x []float32) float32", func(sum VecVirtual, at []Mem) { VADDPS(at[0], sum, sum) }, "x")
	affine()
	relu()
}

func pairwise(name string, combine operation) {
	begin(name, "func(x, y []float32)")
	eachVector(func(_ int, at []Mem) {
		v := loaded(at[0])
		combine(at[1], v, v)
		VMOVUPS(v, at[0])
	}, "x", "y")
	finish()
}

func total(name, signature string, accumulate func(sum VecVirtual, at []Mem), names ...string) {
	begin(name, signature)
	sums := zeros(chains)
	eachVector(func(i int, at []Mem) { accumulate(sums[i%chains], at) }, names...)
	fold(0, VADDPS, sums)
	finish()
}

func affine() {
	begin("affine", "func(dst, x, gain, bias []float32, shift, scale float32)")
	shift, scale := spread("shift"), spread("scale")
	eachVector(func(_ int, at []Mem) {
		v := loaded(at[1])
		VSUBPS(shift, v, v)
		VMULPS(scale, v, v)
		VFMADD213PS(at[3], loaded(at[2]), v)
		VMOVUPS(v, at[0])
	}, "dst", "x", "gain", "bias")
	finish()
}

func relu() {
	begin("relu", "func(x []float32)")
	zero := zeros(1)[0]
	eachVector(func(_ int, at []Mem) {
		v := vector()
		VMAXPS(at[0], zero, v)
		VMOVUPS(v, at[0])
	}, "x")
	finish()
}

func positive() {
	begin("positive", "func(x []float32, masks []uint64)")
	zero, masks := zeros(1)[0], start("masks")
	eachVector(func(i int, at []Mem) {
		const lessThan = 1
		above, bits := vector(), GP32()
		VCMPPS(U8(lessThan), at[0], zero, above)
		VMOVMSKPS(above, bits)
		MOVB(bits.As8(), masks.Offset(i))
		if i == blockVectors()-1 {
			ADDQ(U8(8), masks.Base)
		}
	}, "x")
	finish()
}
