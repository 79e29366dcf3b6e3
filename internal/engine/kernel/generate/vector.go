package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// chains is how many running totals hide the latency of an addition.
const chains = 4

func vectorKernels() {
	pairwise("addAVX2", VADDPS)
	pairwise("multiplyAVX2", VMULPS)
	total("dotAVX2", "func(x, y []float32) float32", func() func(VecVirtual, []Mem) {
		return func(sum VecVirtual, at []Mem) { VFMADD231PS(at[1], loaded(at[0]), sum) }
	}, "x", "y")
	total("sumAVX2", "func(x []float32) float32", func() func(VecVirtual, []Mem) {
		return func(sum VecVirtual, at []Mem) { VADDPS(at[0], sum, sum) }
	}, "x")
	total("sumExpAVX2", "func(x []float32, shift float32) float32", func() func(VecVirtual, []Mem) {
		shift, exp := spread("shift"), exponential()
		return func(sum VecVirtual, at []Mem) {
			v := loaded(at[0])
			VSUBPS(shift, v, v)
			VADDPS(exp(v), sum, sum)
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
	begin("affineAVX2", "func(dst, x, gain, bias []float32, shift, scale float32)")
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
	begin("reluAVX2", "func(x []float32)")
	zero := zeros(1)[0]
	eachVector(func(_ int, at []Mem) {
		v := YMM()
		VMAXPS(at[0], zero, v)
		VMOVUPS(v, at[0])
	}, "x")
	finish()
}

func gate() {
	begin("gateAVX2", "func(x []float32, curve *[7]float32)")
	curve, exp := pointer("curve"), exponential()
	eachVector(func(_ int, at []Mem) {
		v, square, p := loaded(at[0]), YMM(), YMM()
		VMULPS(v, v, square)
		VBROADCASTSS(curve.Offset(4*(curveTerms-1)), p)
		for i := curveTerms - 2; i >= 0; i-- {
			term := YMM()
			VBROADCASTSS(curve.Offset(4*i), term)
			VFMADD213PS(term, square, p)
		}
		VMULPS(v, p, p)
		VXORPS(words(1<<31), p, p)
		VMINPS(floats(-lowestExponent), p, p)
		p = exp(p)
		VADDPS(floats(1), p, p)
		VDIVPS(p, v, v)
		VMOVUPS(v, at[0])
	}, "x")
	finish()
}

// lowestExponent keeps e^x, and its products with ordinary numbers, clear of the slow
// denormal range.
const lowestExponent = -50

// exponential loads its constants, and gives a function that emits e^v and spoils v.
// It splits v/ln 2 into an integer, which goes into the exponent's bits, and a fraction.
func exponential() func(v VecVirtual) VecVirtual {
	// Adding this leaves the nearest integer in the low bits.
	rounder, log2e := loaded(floats(3<<22)), loaded(floats(math.Log2E))
	// A minimax fit of 2^f on [-0.5, 0.5], highest power first, good to 1e-7.
	terms := []float32{0.0013276472, 0.009675541, 0.05550713, 0.2402212, 0.69314694, 1.0000001}
	return func(v VecVirtual) VecVirtual {
		whole, rounded := YMM(), YMM()
		VMAXPS(v, loaded(floats(lowestExponent)), v)
		VMOVAPS(rounder, whole)
		VFMADD231PS(log2e, v, whole)
		VSUBPS(rounder, whole, rounded)
		VFMSUB213PS(rounded, log2e, v)
		p := loaded(floats(terms[0]))
		for _, term := range terms[1:] {
			VFMADD213PS(floats(term), v, p)
		}
		VPSLLD(U8(23), whole, whole)
		VPADDD(whole, p, p)
		return p
	}
}
