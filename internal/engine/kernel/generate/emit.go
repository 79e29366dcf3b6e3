package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	vectorBytes  = 32
	blockVectors = block * 4 / vectorBytes
)

func begin(name, signature string) {
	TEXT(name, NOSPLIT, signature)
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

func copyOf(r Register) Register {
	duplicate := GP64()
	MOVQ(r, duplicate)
	return duplicate
}

func spread(name string) VecVirtual {
	v := YMM()
	Load(Param(name), v.AsX())
	VBROADCASTSS(v.AsX(), v)
	return v
}

func loaded(from Mem) VecVirtual {
	v := YMM()
	VMOVUPS(from, v)
	return v
}

func zeros(n int) []VecVirtual {
	vectors := make([]VecVirtual, n)
	for i := range vectors {
		vectors[i] = YMM()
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

// eachVector calls body for the vectors of a block, in a loop over the first slice's length.
// at holds the place of that vector in each slice.
func eachVector(body func(i int, at []Mem), slices ...string) {
	var starts []Mem
	for _, name := range slices {
		starts = append(starts, start(name))
	}
	repeat(length(slices[0]), block, func() {
		for i := range blockVectors {
			var at []Mem
			for _, s := range starts {
				at = append(at, s.Offset(i*vectorBytes))
			}
			body(i, at)
		}
		for _, s := range starts {
			ADDQ(U32(block*4), s.Base)
		}
	})
}

var constants = map[[8]uint32]Mem{}

// words gives a vector constant that repeats the pattern.
func words(pattern ...uint32) Mem {
	var lanes [8]uint32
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

// Shuffles that swap each lane with the one that is 1, 2 or 4 away.
func swap1(v, dst Op) { VPERMILPS(U8(0b10110001), v, dst) }
func swap2(v, dst Op) { VPERMILPS(U8(0b01001110), v, dst) }
func swap4(v, dst Op) { VPERM2F128(U8(1), v, v, dst) }

// foldHalves combines vectors into one whose two halves both hold the result for each head.
func foldHalves(combine operation, vectors ...VecVirtual) VecVirtual {
	for n := len(vectors) / 2; n > 0; n /= 2 {
		for i := range n {
			combine(vectors[i+n], vectors[i], vectors[i])
		}
	}
	other := YMM()
	swap4(vectors[0], other)
	combine(other, vectors[0], vectors[0])
	return vectors[0]
}

// fold combines every lane of the vectors into the function's result of that index.
func fold(result int, combine operation, vectors []VecVirtual) {
	v, other := foldHalves(combine, vectors...), YMM()
	for _, swap := range []func(v, dst Op){swap2, swap1} {
		swap(v, other)
		combine(other, v, v)
	}
	address, err := ReturnIndex(result).Resolve()
	if err != nil {
		panic(err)
	}
	VMOVSS(v.AsX(), address.Addr)
}
