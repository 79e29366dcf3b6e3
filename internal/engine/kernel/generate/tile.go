package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"xinfotabs/internal/engine/kernel/generate/spec"
)

// A tile is the shape of one matrix kernel, and while it is emitted, its registers.
type tile struct {
	rows, panels int

	depth   Register
	inputs  rowAddresses
	weights []Mem          // One for each column of vectors.
	sums    [][]VecVirtual // By row and column.
}

func tiles(rows int) {
	t, multiplyInt8 := tile{rows: rows, panels: 4}, summing(VPDPBUSD)
	if isAVX2() {
		t.panels, multiplyInt8 = 1, (*tile).sumInShortLanes
	}
	t.emit("int8", multiplyInt8, (*tile).rescale)
	t.emit("float", summing(VFMADD231PS), (*tile).addBias)
}

func (t tile) emit(name string, multiply func(*tile), conclude func(t *tile, column int)) {
	begin(fmt.Sprint(name, "By", t.rows), "func(dst *float32, dstStride int, rows *byte, rowStride int, panels *byte, depth, ahead, pace int)")
	t.depth, t.inputs = integer("depth"), addressRows(integer("rows"), "rowStride", t.rows)
	t.addressPanels()
	t.sums = make([][]VecVirtual, t.rows)
	for row := range t.sums {
		for range t.weights {
			t.sums[row] = append(t.sums[row], vector())
		}
	}
	multiply(&t)

	dst := addressRows(integer("dst"), "dstStride", t.rows)
	for column := range t.weights {
		conclude(&t, column)
		for row, sums := range t.sums {
			VMOVUPS(sums[column], dst.row(row).Offset(column*vectorBytes()))
		}
	}
	finish()
}

func (t *tile) addressPanels() {
	panel, panelBytes := pointer("panels"), copyOf(t.depth)
	IMUL3Q(U8(spec.PanelWidth), panelBytes, panelBytes)
	ADDQ(U32(3*spec.StepBytes), panelBytes)
	for i := range t.panels {
		if i > 0 {
			panel = Mem{Base: copyOf(panel.Base)}
			ADDQ(panelBytes, panel.Base)
		}
		for offset := 0; offset < spec.StepBytes; offset += vectorBytes() {
			t.weights = append(t.weights, panel.Offset(offset))
		}
	}
}

func (t *tile) each(body func(row, column int, sum VecVirtual)) {
	for row, sums := range t.sums {
		for column, sum := range sums {
			body(row, column, sum)
		}
	}
}

// eachRun loops over the depth. It leaves inputs and weights at their trailers.
func (t *tile) eachRun(multiply func(step int, input, weights, sum VecVirtual), after func()) {
	ahead, pace := pointer("ahead"), integer("pace")
	ADDQ(t.weights[0].Base, ahead.Base)
	repeat(t.depth, spec.Run, func() {
		for step := range spec.Run / 4 {
			if step < t.panels {
				PREFETCHT1(ahead.Offset(step * spec.CacheLine))
			}
			var weights []VecVirtual
			for _, at := range t.weights {
				weights = append(weights, loaded(at.Offset(step*spec.StepBytes)))
			}
			for row, sums := range t.sums {
				input := broadcast(t.inputs.row(row).Offset(4 * step))
				for column, sum := range sums {
					multiply(step, input, weights[column], sum)
				}
			}
		}
		after()
		ADDQ(pace, ahead.Base)
		t.inputs.advance(spec.Run)
		for _, at := range t.weights {
			if at.Disp == 0 {
				ADDQ(U32(spec.Run*spec.PanelWidth), at.Base)
			}
		}
	})
}

func (t *tile) clearSums() {
	t.each(func(_, _ int, sum VecVirtual) { VXORPS(sum, sum, sum) })
}

// summing is for instructions that multiply and add in one.
func summing(multiplyAdd operation) func(*tile) {
	return func(t *tile) {
		t.clearSums()
		t.eachRun(func(_ int, input, weights, sum VecVirtual) { multiplyAdd(weights, input, sum) }, func() {})
	}
}

// sumInShortLanes adds up each run in 16 bits, and keeps the 32-bit totals on the stack.
func (t *tile) sumInShortLanes() {
	// The stack is not aligned, and a total that straddles two cache lines is slow.
	totals := Mem{Base: GP64()}
	LEAQ(AllocLocal((t.rows*len(t.weights)+1)*vectorBytes()).Offset(vectorBytes()-1), totals.Base)
	ANDQ(I8(int8(-vectorBytes())), totals.Base)
	total := func(row, column int) Mem { return totals.Offset((row*len(t.weights) + column) * vectorBytes()) }

	t.clearSums()
	t.each(func(row, column int, sum VecVirtual) { VMOVDQA(sum, total(row, column)) })
	t.eachRun(func(step int, input, weights, sum VecVirtual) {
		if step == 0 {
			VPMADDUBSW(weights, input, sum)
			return
		}
		products := vector()
		VPMADDUBSW(weights, input, products)
		VPADDW(products, sum, sum)
	}, func() {
		ones := loaded(words(0x00010001))
		t.each(func(row, column int, sum VecVirtual) {
			VPMADDWD(ones, sum, sum)
			VPADDD(total(row, column), sum, sum)
			VMOVDQA(sum, total(row, column))
		})
	})
}

// trailer gives a column's scales, sums of weights and biases, once the depth is gone through.
func (t *tile) trailer(column int) (scales, weightSums, biases Mem) {
	at := t.weights[column]
	return at, at.Offset(spec.StepBytes), at.Offset(2 * spec.StepBytes)
}

func (t *tile) rescale(column int) {
	scalesAt, weightSumsAt, biasesAt := t.trailer(column)
	scales, weightSums, biases := loaded(scalesAt), loaded(weightSumsAt), loaded(biasesAt)
	for row, sums := range t.sums {
		sum, scale, low := sums[column], t.inputs.row(row), t.inputs.row(row).Offset(4)
		VCVTDQ2PS(sum, sum)
		VMULPS(broadcast(scale), sum, sum)
		VFMADD231PS(weightSums, broadcast(low), sum)
		VFMADD213PS(biases, scales, sum)
	}
}

func (t *tile) addBias(column int) {
	_, _, biases := t.trailer(column)
	for _, sums := range t.sums {
		VADDPS(biases, sums[column], sums[column])
	}
}
