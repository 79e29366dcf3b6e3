package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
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

func address(c gotypes.Component) Mem {
	resolved, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}
