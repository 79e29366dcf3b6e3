package main

import (
	"fmt"
	"slices"
	"strings"
)

// A group is vector registers that all get the same instruction, one after another, so that
// each hides the latency of the others. A shorter group repeats to match a longer one.
type group []int

func newGroup(size int) group {
	g := make(group, size)
	for i := range g {
		g[i] = current.vectors + i
	}
	if current.vectors += size; current.vectors > 32 {
		panic("out of vector registers")
	}
	return g
}

func (g group) one(i int) group { return g[i : i+1] }

// An instruction takes its destination first, as Arm's manual does.
type instruction func(dst group, sources ...group)

// encoded emits words, as Go's assembler lacks most vector arithmetic. In Arm's syntax, D, N
// and M stand for the registers in the fields Rd, Rn and Rm of the opcode.
func encoded(opcode uint32, syntax string) instruction {
	return func(dst group, sources ...group) {
		for i := range dst {
			word, text := opcode, syntax
			for field, operand := range slices.Concat([]group{dst}, sources) {
				number := operand[i%len(operand)]
				word |= uint32(number) << []int{0, 5, 16}[field]
				text = strings.ReplaceAll(text, "DNM"[field:field+1], fmt.Sprint("v", number))
			}
			emit("WORD $0x%08x // %s", word, text)
		}
	}
}

// byLane is for instructions that take one 32-bit lane of their last operand for all lanes.
func byLane(opcode uint32, syntax string) (lanes [4]instruction) {
	for i := range uint32(len(lanes)) {
		lanes[i] = encoded(opcode|i&1<<21|i>>1<<11, fmt.Sprintf("%s[%d]", syntax, i))
	}
	return lanes
}

var (
	fadd = encoded(0x4e20d400, "fadd D.4s, N.4s, M.4s")
	fsub = encoded(0x4ea0d400, "fsub D.4s, N.4s, M.4s")
	fmul = encoded(0x6e20dc00, "fmul D.4s, N.4s, M.4s")
	fdiv = encoded(0x6e20fc00, "fdiv D.4s, N.4s, M.4s")
	fmla = encoded(0x4e20cc00, "fmla D.4s, N.4s, M.4s")
	fmax = encoded(0x4e20f400, "fmax D.4s, N.4s, M.4s")
	fmin = encoded(0x4ea0f400, "fmin D.4s, N.4s, M.4s")
	fabs = encoded(0x4ea0f800, "fabs D.4s, N.4s")
	fneg = encoded(0x6ea0f800, "fneg D.4s, N.4s")

	fmulLane = byLane(0x4f809000, "fmul D.4s, N.4s, M.s")
	fmlaLane = byLane(0x4f801000, "fmla D.4s, N.4s, M.s")
	sdotLane = byLane(0x4f80e000, "sdot D.4s, N.16b, M.4b")

	aboveZero      = encoded(0x4ea0c800, "fcmgt D.4s, N.4s, #0.0")
	toInteger      = encoded(0x4e21a800, "fcvtns D.4s, N.4s")
	toFloat        = encoded(0x4e21d800, "scvtf D.4s, N.4s")
	topByteToFloat = encoded(0x4f28e400, "scvtf D.4s, N.4s, #24")
	toExponent     = encoded(0x4f375400, "shl D.4s, N.4s, #23")
	addBytePairs   = encoded(0x4e20bc00, "addp D.16b, N.16b, M.16b")
	addIntegers    = encoded(0x4ea08400, "add D.4s, N.4s, M.4s")

	zero        = encoded(0x6f00e400, "movi D.2d, #0")
	and         = encoded(0x4e201c00, "and D.16b, N.16b, M.16b")
	or          = encoded(0x4ea01c00, "orr D.16b, N.16b, M.16b")
	spreadFirst = encoded(0x4e040400, "dup D.4s, N.s[0]")
	lookUp      = encoded(0x4e000000, "tbl D.16b, {N.16b}, M.16b")
	lowHalves   = encoded(0x4e401800, "uzp1 D.8h, N.8h, M.8h")
	lowBytes    = encoded(0x4e001800, "uzp1 D.16b, N.16b, M.16b")
	middle      = encoded(0x6e004000, "ext D.16b, N.16b, M.16b, #8")
	// swap1 and swap2 swap each lane with the one that is 1 or 2 away.
	swap1 = encoded(0x4ea00800, "rev64 D.4s, N.4s")
)

func swap2(dst group, sources ...group) { middle(dst, sources[0], sources[0]) }

func move(dst, source group) { or(dst, source, source) }

// pack puts the low byte of each of a group's lanes in one vector, and spoils the group.
func pack(dst, v group) {
	lowHalves(v[:2], group{v[0], v[2]}, group{v[1], v[3]})
	lowBytes(dst, v.one(0), v.one(1))
}

func zeros(size int) group {
	g := newGroup(size)
	zero(g)
	return g
}

// foldHeads combines a group into its first vector, which keeps a lane for each head.
func foldHeads(combine instruction, g group) group {
	for n := len(g) / 2; n > 0; n /= 2 {
		combine(g[:n], g[:n], g[n:2*n])
	}
	return g[:1]
}

// fold combines every lane of a group into the function's result of that index.
func fold(result int, combine instruction, g group) {
	v, other := foldHeads(combine, g), newGroup(1)
	for _, swap := range []instruction{swap2, swap1} {
		swap(other, v)
		combine(v, v, other)
	}
	emit("FMOVS F%d, %s", v[0], onStack(current.signature.Results().At(result)))
}
