// Command generate writes the amd64 kernels. The kernel package says what each one computes.
package main

import . "github.com/mmcloughlin/avo/build"

// These repeat the kernel package's constants, as that package cannot be built without our output.
const (
	block      = 64
	panelWidth = 16
	stepBytes  = 4 * panelWidth
	run        = 16
	maxRows    = 6
	curveTerms = 7
)

func main() {
	for rows := 1; rows <= maxRows; rows++ {
		tiles(rows)
	}
	vectorKernels()
	quantizingKernels()
	attentionKernels()
	Generate()
}
