package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"xinfotabs/internal/engine/kernel/generate/spec"
)

// chains is how many running totals hide the latency of an addition.
const chains = 4

func vectorKernels() {
	pairwise("add", VADDPS)
	pairwise("multiply", VMULPS)
	total("dot", "func(x, y []float32) float32", func() func(VecVirtual, []Mem) {
		return func(sum VecVirtual, at []Mem) { VFMADD231PS(at[1], loaded(at[0]), sum) }
	}, "x", "y")
	total("sum", "func(x []float32) float32", func() func(VecVirtual, []Mem) {
		return func(sum VecVirtual, at []Mem) { VADDPS(at[0], sum, sum) }
	}, "x")
	total("sumExp", "func(x []float32, shift float32) float32", func() func(VecVirtual, []Mem) {
		shift, exp := spread("shift"), exponential()
		return func(sum VecVirtual, at []Mem) {
			v := loaded(at[0])
			VSUBPS(shift, v, v)
			VADDPS(exp(v)[0], sum, sum)
		}
	}, "x")
	affine()
	relu()
	gate()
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

// total emits a sum. prepare emits what goes before the loop, and gives the loop's body.
func total(name, signature string, prepare func() func(sum VecVirtual, at []Mem), slices ...string) {
	begin(name, signature)
	sums, accumulate := zeros(chains), prepare()
	eachVector(func(i int, at []Mem) { accumulate(sums[i%chains], at) }, slices...)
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

func gate() {
	begin("gate", "func(x []float32, curve *[7]float32)")
	curve, exp := pointer("curve"), exponential()
	eachGroup(func(at []Mem) {
		p, squares := make([]VecVirtual, len(at)), make([]VecVirtual, len(at))
		for i := range at {
			p[i], squares[i] = vector(), loaded(at[i])
			VMULPS(squares[i], squares[i], squares[i])
			VBROADCASTSS(curve.Offset(4*(spec.CurveTerms-1)), p[i])
		}
		for power := spec.CurveTerms - 2; power >= 0; power-- {
			term := vector()
			VBROADCASTSS(curve.Offset(4*power), term)
			for i := range p {
				VFMADD213PS(term, squares[i], p[i])
			}
		}
		for i := range p {
			VMULPS(at[i], p[i], p[i])
			VXORPS(words(1<<31), p[i], p[i])
			VMINPS(floats(-spec.LowestExponent), p[i], p[i])
		}
		for i, e := range exp(p...) {
			v := loaded(at[i])
			VADDPS(floats(1), e, e)
			VDIVPS(e, v, v)
			VMOVUPS(v, at[i])
		}
	})
	finish()
}

// eachGroup goes through x a few vectors at a time. A long chain of steps is only fast when
// several are emitted side by side.
func eachGroup(body func(at []Mem)) {
	var group []Mem
	eachVector(func(_ int, at []Mem) {
		if group = append(group, at[0]); len(group) == chains {
			body(group)
			group = nil
		}
	}, "x")
}

// exponential loads its constants, and gives a function that emits e^v for each v, and spoils v.
func exponential() func(vs ...VecVirtual) []VecVirtual {
	rounder, log2e := loaded(floats(spec.Rounder)), loaded(floats(math.Log2E))
	return func(vs ...VecVirtual) []VecVirtual {
		wholes, powers := make([]VecVirtual, len(vs)), make([]VecVirtual, len(vs))
		for i, v := range vs {
			wholes[i] = vector()
			VMAXPS(v, loaded(floats(spec.LowestExponent)), v) // In this order, NaN stays NaN.
			VMOVAPS(rounder, wholes[i])
			VFMADD231PS(log2e, v, wholes[i])
		}
		for i, v := range vs {
			rounded := vector()
			VSUBPS(rounder, wholes[i], rounded)
			VFMSUB213PS(rounded, log2e, v)
			powers[i] = loaded(floats(spec.Exp2[0]))
		}
		for _, coefficient := range spec.Exp2[1:] {
			term := loaded(floats(coefficient))
			for i, v := range vs {
				VFMADD213PS(term, v, powers[i])
			}
		}
		for i, whole := range wholes {
			VPSLLD(U8(23), whole, whole)
			VPADDD(whole, powers[i], powers[i])
		}
		return powers
	}
}
