package main

import (
	"math"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"xinfotabs/internal/engine/kernel/generate/spec"
)

func curveKernels() {
	sumExp()
	begin("gate", spec.GateSignature)
	if isAVX2() {
		gateByFormula()
	} else {
		gateByPieces()
	}
	finish()
}

// eachGroup goes through x, so many vectors at a time.
func eachGroup(size int, body func(at []Mem)) {
	eachPass(func(at ...[]Mem) {
		for group := range slices.Chunk(at[0], size) {
			body(group)
		}
	}, "x")
}

func sumExp() {
	begin("sumExp", "func(x []float32, shift float32) float32")
	sums, shift, exp := zeros(chains), spread("shift"), exponential()
	done := 0
	eachGroup(registers()/8, func(at []Mem) {
		v := make([]VecVirtual, len(at))
		for i := range v {
			v[i] = loaded(at[i])
			VSUBPS(shift, v[i], v[i])
		}
		for _, e := range exp(v...) {
			VADDPS(e, sums[done%chains], sums[done%chains])
			done++
		}
	})
	fold(0, VADDPS, sums)
	finish()
}

func gateByFormula() {
	curve, exp := pointer("curve"), exponential()
	eachGroup(chains, func(at []Mem) {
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
}

func gateByPieces() {
	const leastMagnitude, toNearest = U8(0b1010), U8(0)
	perUnitAt := pointer("curve").Offset(4 * spec.CurveTerms)
	perUnit, last, zero := broadcast(perUnitAt), loaded(floats(spec.Pieces-1)), zeros(1)[0]
	eachGroup(passVectors, func(at []Mem) {
		pieces, within, tails := make([]VecVirtual, len(at)), make([]VecVirtual, len(at)), make([]VecVirtual, len(at))
		for i := range at {
			pieces[i], within[i] = vector(), vector()
			VMULPS(at[i], perUnit, within[i])
			VRANGEPS(leastMagnitude, last, within[i], within[i])
			VCVTPS2DQ(within[i], pieces[i])
			VREDUCEPS(toNearest, within[i], within[i])
		}
		for power := spec.PieceTerms - 1; power >= 0; power-- {
			table := perUnitAt.Offset(4 + 4*spec.Pieces*power)
			low, high := loaded(table), loaded(table.Offset(vectorBytes()))
			for i := range at {
				term := vector()
				VMOVAPS(low, term)
				VPERMT2PS(high, pieces[i], term)
				if tails[i] != nil {
					VFMADD231PS(tails[i], within[i], term)
				}
				tails[i] = term
			}
		}
		for i, tail := range tails {
			rectified := vector()
			VMAXPS(at[i], zero, rectified) // In this order, NaN stays NaN.
			VADDPS(rectified, tail, tail)
			VMOVUPS(tail, at[i])
		}
	})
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
