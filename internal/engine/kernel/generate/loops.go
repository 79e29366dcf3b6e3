package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"xinfotabs/internal/engine/kernel/generate/spec"
)

var labels int

// repeat emits a loop that takes step off remaining until none is left. It runs at least once.
func repeat(remaining Register, step int, body func()) {
	labels++
	label := fmt.Sprint("loop", labels)
	Label(label)
	body()
	SUBQ(U32(step), remaining)
	JG(LabelRef(label))
}

// repeatWhole is like repeat, but runs only while a whole step remains.
func repeatWhole(remaining Register, step int, body func()) {
	labels++
	loop, done := fmt.Sprint("loop", labels), fmt.Sprint("done", labels)
	Label(loop)
	CMPQ(remaining, U32(step))
	JL(LabelRef(done))
	body()
	SUBQ(U32(step), remaining)
	JMP(LabelRef(loop))
	Label(done)
}

// eachVector calls body for the vectors of a block, in a loop over the first slice's length.
// at holds the place of that vector in each slice.
func eachVector(body func(i int, at []Mem), names ...string) {
	starts := startsOf(names)
	repeat(length(names[0]), spec.Block, func() {
		for i := range blockVectors() {
			var at []Mem
			for _, s := range starts {
				at = append(at, s.Offset(i*vectorBytes()))
			}
			body(i, at)
		}
		for _, s := range starts {
			ADDQ(U32(spec.Block*4), s.Base)
		}
	})
}

// eachPass goes through the slices as eachVector does, but gives body the places of passVectors
// vectors of each at once, or at the end of one block. A long chain of steps is only fast when
// several are emitted side by side.
func eachPass(body func(at ...[]Mem), names ...string) {
	starts, remaining := startsOf(names), length(names[0])
	for _, vectors := range slices.Compact([]int{passVectors, blockVectors()}) {
		repeatWhole(remaining, vectors*vectorBytes()/4, func() {
			at := make([][]Mem, len(starts))
			for s, first := range starts {
				for i := range vectors {
					at[s] = append(at[s], first.Offset(i*vectorBytes()))
				}
			}
			body(at...)
			for _, first := range starts {
				ADDQ(U32(vectors*vectorBytes()), first.Base)
			}
		})
	}
}

// passVectors is a block with AVX2, and two with AVX-512.
const passVectors = 8
