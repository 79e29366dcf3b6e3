package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// rowAddresses reaches three rows from each base, as general registers are scarce.
type rowAddresses struct {
	bases  []Register
	stride Register
}

func addressRows(first Register, stride string, rows int) rowAddresses {
	a := rowAddresses{[]Register{first}, integer(stride)}
	if rows > 3 {
		fourth := GP64()
		LEAQ(a.row(2), fourth)
		ADDQ(a.stride, fourth)
		a.bases = append(a.bases, fourth)
	}
	return a
}

func (a rowAddresses) row(i int) Mem {
	at := Mem{Base: a.bases[i/3]}
	if i%3 == 0 {
		return at
	}
	return at.Idx(a.stride, uint8(i%3))
}

func (a rowAddresses) advance(bytes int) {
	for _, base := range a.bases {
		ADDQ(U32(bytes), base)
	}
}

// rewind goes back by some bytes for each item of a slice.
func (a rowAddresses) rewind(slice string, itemBytes int) {
	bytes := length(slice)
	IMUL3Q(U8(itemBytes), bytes, bytes)
	for _, base := range a.bases {
		SUBQ(bytes, base)
	}
}
