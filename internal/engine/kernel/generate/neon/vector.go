package main

import (
	"math"

	"xinfotabs/internal/engine/kernel/generate/spec"
)

func vectorKernels() {
	pairwise("addNEON", fadd)
	pairwise("multiplyNEON", fmul)
	function("dotNEON", "func(x, y []float32) float32", func() {
		total(func(sums group, at []address) { fmla(sums, at[0].loaded(groupSize), at[1].loaded(groupSize)) }, "x", "y")
	})
	function("sumNEON", "func(x []float32) float32", func() {
		total(func(sums group, at []address) { fadd(sums, sums, at[0].loaded(groupSize)) }, "x")
	})
	function("sumExpNEON", "func(x []float32, shift float32) float32", sumExp)
	function("affineNEON", "func(dst, x, gain, bias []float32, shift, scale float32)", affine)
	function("reluNEON", "func(x []float32)", relu)
	function("positiveNEON", "func(x []float32, masks []uint64)", positive)
	function("gateNEON", spec.GateSignature, gate)
}

func pairwise(name string, combine instruction) {
	function(name, "func(x, y []float32)", func() {
		eachGroup(func(_ int, at []address) {
			v := at[0].loaded(groupSize)
			combine(v, v, at[1].loaded(groupSize))
			at[0].store(v)
		}, "x", "y")
	})
}

func total(accumulate func(sums group, at []address), slices ...string) {
	sums := zeros(groupSize)
	eachGroup(func(_ int, at []address) { accumulate(sums, at) }, slices...)
	fold(0, fadd, sums)
}

func sumExp() {
	shift, exp := spreadParam("shift"), exponential()
	total(func(sums group, at []address) {
		v := at[0].loaded(groupSize)
		fsub(v, v, shift)
		exp(v)
		fadd(sums, sums, v)
	}, "x")
}

func affine() {
	shift, scale := spreadParam("shift"), spreadParam("scale")
	eachGroup(func(_ int, at []address) {
		v, gain, result := at[1].loaded(groupSize), at[2].loaded(groupSize), at[3].loaded(groupSize)
		fsub(v, v, shift)
		fmul(v, v, scale)
		fmla(result, v, gain)
		at[0].store(result)
	}, "dst", "x", "gain", "bias")
}

func relu() {
	floor := zeros(1)
	eachGroup(func(_ int, at []address) {
		v := at[0].loaded(groupSize)
		fmax(v, v, floor)
		at[0].store(v)
	}, "x")
}

// positive gives each value a byte that holds only its own bit, and adds up each eight bytes.
func positive() {
	masks, bits, bytes := start("masks"), words(0x08040201, 0x80402010).loaded(1), newGroup(blockGroups)
	eachGroup(func(i int, at []address) {
		v := at[0].loaded(groupSize)
		aboveZero(v, v)
		pack(bytes.one(i), v)
		if i == blockGroups-1 {
			and(bytes, bytes, bits)
			addBytePairs(bytes[:2], group{bytes[0], bytes[2]}, group{bytes[1], bytes[3]})
			mask := bytes.one(0)
			addBytePairs(mask, mask, bytes.one(1))
			addBytePairs(mask, mask, mask)
			emit("FMOVD.P F%d, %s", mask[0], masks.at(8))
		}
	}, "x")
}

func gate() {
	var negated group
	for curve, i := integer("curve"), spec.CurveTerms-1; i >= 0; i-- {
		negated = append(negated, spread(curve.at(4*i))...)
	}
	fneg(negated, negated)
	exp, highest, one := exponential(), constant(-spec.LowestExponent), constant(1)
	eachGroup(func(_ int, at []address) {
		v, e := at[0].loaded(groupSize), newGroup(groupSize)
		fmul(e, v, v)
		scoped(func() {
			fmul(e, v, polynomial(e, len(negated), func(dst group, i int) { move(dst, negated.one(i)) }))
		})
		fmin(e, e, highest)
		exp(e)
		fadd(e, e, one)
		fdiv(v, v, e)
		at[0].store(v)
	}, "x")
}

// polynomial follows Horner's rule. FMLA overwrites what it adds to, so at every step term
// must put a coefficient, highest power first, in fresh registers.
func polynomial(x group, terms int, term func(dst group, i int)) group {
	p, next := newGroup(len(x)), newGroup(len(x))
	term(p, 0)
	for i := 1; i < terms; i++ {
		term(next, i)
		fmla(next, p, x)
		p, next = next, p
	}
	return p
}

// exponential loads its constants, and gives a function that turns v into e^v.
func exponential() func(v group) {
	lowest, rounder, log2e := constant(spec.LowestExponent), constant(spec.Rounder), constant(math.Log2E)
	// Loads use pipes that are idle here, while a move takes a vector pipe on a Neoverse N1.
	fill := func(dst group, value float32) {
		for i := range dst {
			floats(value).load(dst.one(i))
		}
	}
	return func(v group) {
		fraction := newGroup(len(v))
		scoped(func() {
			whole := newGroup(len(v))
			fmax(v, v, lowest)
			fill(whole, spec.Rounder)
			fmla(whole, v, log2e)
			fsub(fraction, rounder, whole)
			fmla(fraction, v, log2e)
			toExponent(v, whole)
		})
		addIntegers(v, v, polynomial(fraction, len(spec.Exp2), func(dst group, i int) { fill(dst, spec.Exp2[i]) }))
	}
}
