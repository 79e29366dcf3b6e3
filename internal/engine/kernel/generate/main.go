// Command generate writes the amd64 kernels. The kernel package says what each one computes.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/reg"

	"xinfotabs/internal/engine/kernel/generate/spec"
)

// The instruction set that is being written for: its name, and its registers.
var (
	suffix string
	vector func() VecVirtual
)

func vectorBytes() int  { return int(vector().Size()) }
func blockVectors() int { return 4 * spec.Block / vectorBytes() }
func registers() int    { return vectorBytes() / 2 }
func isAVX2() bool      { return suffix == "AVX2" }

func main() {
	suffix, vector = "AVX2", YMM
	everySet()
	// Wider vectors would gain these nothing.
	softmax()
	positive()
	prefetch()

	suffix, vector = "AVX512", ZMM
	everySet()
	Generate()
}

func everySet() {
	for rows := 1; rows <= spec.MaxRows; rows++ {
		tiles(rows)
	}
	vectorKernels()
	curveKernels()
	quantizingKernels()
	attentionKernels()
}
