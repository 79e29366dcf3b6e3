package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

type operation func(...Op)

// swapped gives v with each lane swapped for the one that is span away.
func swapped(v VecVirtual, span int) VecVirtual {
	const neighbours, halves = U8(0b10110001), U8(0b01001110)
	other := vector()
	switch {
	case span == 1:
		VPERMILPS(neighbours, v, other)
	case span == 2:
		VPERMILPS(halves, v, other)
	case isAVX2():
		VPERM2F128(U8(1), v, v, other)
	case span == 4:
		VSHUFF32X4(neighbours, v, v, other)
	default:
		VSHUFF32X4(halves, v, v, other)
	}
	return other
}

// forHeads gives a vector in which every four lanes hold the four floats at an address.
func forHeads(at Mem) VecVirtual {
	v := vector()
	if isAVX2() {
		VBROADCASTF128(at, v)
	} else {
		VBROADCASTF32X4(at, v)
	}
	return v
}

// foldHeads combines vectors into one in which every four lanes hold the result for each head.
func foldHeads(combine operation, vectors ...VecVirtual) VecVirtual {
	for n := len(vectors) / 2; n > 0; n /= 2 {
		for i := range n {
			combine(vectors[i+n], vectors[i], vectors[i])
		}
	}
	for span := vectorBytes() / 8; span >= 4; span /= 2 {
		combine(swapped(vectors[0], span), vectors[0], vectors[0])
	}
	return vectors[0]
}

// fold combines every lane of the vectors into the function's result of that index.
func fold(result int, combine operation, vectors []VecVirtual) {
	v := foldHeads(combine, vectors...)
	combine(swapped(v, 2), v, v)
	combine(swapped(v, 1), v, v)
	VMOVSS(v.AsX(), address(ReturnIndex(result)))
}
