package main

import (
	"math"
	"slices"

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
	total("dot", "func(x, y []float32) float32", func(sum VecVirtual, at []Mem) { VFMADD231PS(at[1], loaded(at[0]), sum) }, "x", "y")
	total("sum", "func(x []float32) float32", func(sum VecVirtual, at []Mem) { VADDPS(at[0], sum, sum) }, "x")
	sumExp()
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

func sumExp() {
	begin("sumExp", "func(x []float32, shift float32) float32")
	sums, shift, exp := zeros(chains), spread("shift"), exponential()
	eachPass(func(at ...[]Mem) {
		done := 0
		for group := range slices.Chunk(at[0], registers()/8) {
			v := make([]VecVirtual, len(group))
			for i := range v {
				v[i] = loaded(group[i])
				VSUBPS(shift, v[i], v[i])
			}
			for _, e := range exp(v...) {
				VADDPS(e, sums[done%chains], sums[done%chains])
				done++
			}
		}
	}, "x")
	fold(0, VADDPS, sums)
	finish()
}

func gate() {
	begin("gate", "func(x []float32, curve *[7]float32)")
	curve, exp := pointer("curve"), exponential()
	eachGroup(func(at []Mem) {
		p, squares := make([]VecVirtual, len(at)), make([]VecVirtual, len(at))
		for i := range at {
			p[i], squares[i] = broadcast(curve.Offset(4*(spec.CurveTerms-1))), loaded(at[i])
			VMULPS(squares[i], squares[i], squares[i])
		}
		for power := spec.CurveTerms - 2; power >= 0; power-- {
			term := broadcast(curve.Offset(4 * power))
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

// eachGroup goes through x, as many vectors at a time as leave registers for an exponential.
func eachGroup(body func(at []Mem)) {
	eachPass(func(at ...[]Mem) {
		for group := range slices.Chunk(at[0], registers()/4) {
			body(group)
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
