package main

import (
	"fmt"

	"xinfotabs/internal/engine/kernel/generate/spec"
)

const panelVectors = spec.StepBytes / vectorBytes

// A tile is the registers of one matrix kernel. Six rows take all 32 vectors: 24 sums, a Run
// of each row's inputs, and two for weights, which the processor's renaming turns into many.
// An Apple M1 needs 16 sums to fill its pipes (four, with a latency of up to four cycles),
// and a Neoverse fewer. A Run is 96 multiplications for 22 vectors loaded.
type tile struct {
	panel           register
	rows            []register
	inputs, weights group
	sums            []group // By row.
}

func tiles(rows int) {
	emitTile("int8SDOT", rows, sdotLane, (*tile).rescale)
	emitTile("floatNEON", rows, fmlaLane, func(*tile) {})
}

func emitTile(name string, rows int, multiplyAdd [4]instruction, rescale func(*tile)) {
	function(fmt.Sprint(name, "x", rows), "func(dst *float32, dstStride int, rows *byte, rowStride int, panels *byte, depth, ahead, pace int)", func() {
		t := tile{panel: integer("panels"), rows: []register{integer("rows")}, inputs: newGroup(rows), weights: newGroup(2)}
		for stride := integer("rowStride"); len(t.rows) < rows; {
			t.rows = append(t.rows, t.rows[len(t.rows)-1].plus(stride))
		}
		for range rows {
			t.sums = append(t.sums, zeros(panelVectors))
		}
		t.multiply(multiplyAdd)
		rescale(&t)
		t.withStep(2, func(sums, biases, _ group) { fadd(sums, sums, biases) })

		dst, stride := integer("dst"), integer("dstStride")
		for _, sums := range t.sums {
			dst.at(0).store(sums)
			dst.add(stride)
		}
	})
}

// withStep loads a step of the panel or its trailer in parts, and calls body for each row.
func (t *tile) withStep(step int, body func(sums, weights, input group)) {
	for column := 0; column < panelVectors; column += len(t.weights) {
		t.panel.at(step*spec.StepBytes + column*vectorBytes).load(t.weights)
		for row, sums := range t.sums {
			body(sums[column:][:len(t.weights)], t.weights, t.inputs.one(row))
		}
	}
}

// multiply loops over the depth. It leaves the rows and the panel at their trailers.
func (t *tile) multiply(multiplyAdd [4]instruction) {
	ahead, pace := integer("ahead"), integer("pace")
	ahead.add(t.panel)
	repeat(integer("depth"), spec.Run, func() {
		ahead.prefetch()
		for row, at := range t.rows {
			emit("FMOVQ.P %s, F%d", at.at(spec.Run), t.inputs[row])
		}
		for step, byLane := range multiplyAdd {
			t.withStep(step, func(sums, weights, input group) { byLane(sums, weights, input) })
		}
		ahead.add(pace)
		t.panel.advance(spec.Run * spec.PanelWidth)
	})
}

func (t *tile) rescale() {
	const scale, low = 0, 1
	for row, at := range t.rows {
		emit("FMOVD (%s), F%d", at, t.inputs[row])
		toFloat(t.sums[row], t.sums[row])
		fmulLane[scale](t.sums[row], t.sums[row], t.inputs.one(row))
	}
	t.withStep(1, func(sums, weightSums, terms group) { fmlaLane[low](sums, weightSums, terms) })
	t.withStep(0, func(sums, scales, _ group) { fmul(sums, sums, scales) })
}
