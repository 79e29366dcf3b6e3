package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"xinfotabs/internal/engine/kernel/generate/spec"
)

const (
	vectorBytes = 16
	// groupSize is how many vectors are worked on at once: one for each vector pipe of an
	// Apple M1 or a Neoverse V1.
	groupSize   = 4
	groupFloats = groupSize * vectorBytes / 4
	blockGroups = spec.Block / groupFloats
)

type address struct {
	base   register
	offset int
}

func (r register) at(offset int) address { return address{r, offset} }

func (r register) prefetch() { emit("PRFM (%s), PLDL2KEEP", r) }

func (a address) String() string { return fmt.Sprintf("%d(%s)", a.offset, a.base) }

// transfer emits the loads or stores of a group, in pairs where it can.
func (a address) transfer(g group, single, pair string) {
	for vectors := range slices.Chunk(g, 2) {
		if len(vectors) == 1 {
			emit(single, a, vectors[0])
		} else {
			emit(pair, a, vectors[0], vectors[1])
		}
		a.offset += 2 * vectorBytes
	}
}

func (a address) load(g group) { a.transfer(g, "FMOVQ %s, F%d", "FLDPQ %s, (F%d, F%d)") }
func (a address) store(g group) {
	a.transfer(g, "FMOVQ F%[2]d, %[1]s", "FSTPQ (F%[2]d, F%[3]d), %[1]s")
}

func (a address) loaded(size int) group {
	g := newGroup(size)
	a.load(g)
	return g
}

// spread gives a vector with the float at that place in every lane.
func spread(from any) group {
	v := newGroup(1)
	emit("FMOVS %s, F%d", from, v[0])
	spreadFirst(v, v)
	return v
}

func spreadParam(name string) group { return spread(onStack(param(name))) }

// eachGroup calls body for the groups of a block, in a loop over the first slice's length.
// at holds the place of that group in each slice.
func eachGroup(body func(i int, at []address), names ...string) {
	var starts []register
	for _, name := range names {
		starts = append(starts, start(name))
	}
	repeat(length(names[0]), spec.Block, func() {
		for i := range blockGroups {
			var at []address
			for _, s := range starts {
				at = append(at, s.at(i*groupSize*vectorBytes))
			}
			scoped(func() { body(i, at) })
		}
		for _, s := range starts {
			s.advance(spec.Block * 4)
		}
	})
}

var constants [][4]uint32

// words gives a vector constant that repeats the pattern.
func words(pattern ...uint32) address {
	lanes := [4]uint32(slices.Repeat(pattern, 4))
	if !slices.Contains(constants, lanes) {
		constants = append(constants, lanes)
	}
	current.readsConstants = true
	return constantsBase.at(slices.Index(constants, lanes) * vectorBytes)
}

func floats(pattern ...float32) address {
	var bits []uint32
	for _, v := range pattern {
		bits = append(bits, math.Float32bits(v))
	}
	return words(bits...)
}

func constant(pattern ...float32) group { return floats(pattern...).loaded(1) }

func constantTable() string {
	var table strings.Builder
	for i, lanes := range constants {
		table.WriteString("\n")
		for j, lane := range lanes {
			fmt.Fprintf(&table, "DATA constants<>+%d(SB)/4, $0x%08x\n", i*vectorBytes+4*j, lane)
		}
	}
	fmt.Fprintf(&table, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", len(constants)*vectorBytes)
	return table.String()
}
