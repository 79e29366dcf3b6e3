package main

import (
	"fmt"
	"math"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"xinfotabs/internal/engine/kernel/generate/spec"
)

func begin(name, signature string) {
	TEXT(name+suffix, NOSPLIT, signature)
	Pragma("noescape")
}

func finish() {
	VZEROUPPER()
	RET()
}

func integer(name string) Register { return Load(Param(name), GP64()) }
func pointer(name string) Mem      { return Mem{Base: integer(name)} }
func start(slice string) Mem       { return Mem{Base: Load(Param(slice).Base(), GP64())} }
func length(slice string) Register { return Load(Param(slice).Len(), GP64()) }

func startsOf(names []string) (starts []Mem) {
	for _, name := range names {
		starts = append(starts, start(name))
	}
	return starts
}

func copyOf(r Register) Register {
	duplicate := GP64()
	MOVQ(r, duplicate)
	return duplicate
}

func spread(name string) VecVirtual { return broadcast(address(Param(name))) }

func broadcast(from Mem) VecVirtual {
	v := vector()
	VBROADCASTSS(from, v)
	return v
}

func loaded(from Mem) VecVirtual {
	v := vector()
	VMOVUPS(from, v)
	return v
}

func zeros(n int) []VecVirtual {
	vectors := make([]VecVirtual, n)
	for i := range vectors {
		vectors[i] = vector()
		VXORPS(vectors[i], vectors[i], vectors[i])
	}
	return vectors
}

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

var constants = map[[16]uint32]Mem{}

// words gives a vector constant that repeats the pattern.
func words(pattern ...uint32) Mem {
	var lanes [16]uint32
	for i := range lanes {
		lanes[i] = pattern[i%len(pattern)]
	}
	if _, ok := constants[lanes]; !ok {
		constants[lanes] = GLOBL(fmt.Sprint("constant", len(constants)), RODATA|NOPTR)
		for i, lane := range lanes {
			DATA(4*i, U32(lane))
		}
	}
	return constants[lanes]
}

func floats(pattern ...float32) Mem {
	var bits []uint32
	for _, v := range pattern {
		bits = append(bits, math.Float32bits(v))
	}
	return words(bits...)
}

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

func address(c gotypes.Component) Mem {
	resolved, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}
