package tensor

import (
	"math/bits"
	"slices"

	"xinfotabs/internal/engine/kernel"
)

// A SparseMatrix is a ReLU and a linear layer in one, for inputs of which few are positive.
// It adds up the weights of just those inputs, as attention adds up values, and so needs no
// quantized inputs.
type SparseMatrix struct {
	// Outputs is a Padded number.
	Outputs int
	// Data holds a narrow entry for each input, and then a scale for each output, as a few
	// outputs have far larger weights than the rest.
	Data []byte
}

// PackSparse gives the Data for weights that have a padded row for each output.
func PackSparse(weights []float32, outputs int) []byte {
	inputs, entryBytes := len(weights)/outputs, kernel.NarrowBytes(Padded(outputs))
	scales, column := make([]float32, Padded(outputs)), make([]float32, Padded(outputs))
	for output := range outputs {
		low, high := kernel.Best.Range(weights[output*inputs:][:inputs])
		scales[output] = max(-low, high, tiny)
	}
	data := make([]byte, inputs*entryBytes)
	for input := range inputs {
		for output := range outputs {
			column[output] = weights[output*inputs+input] / scales[output]
		}
		kernel.Best.Shrink(column, data[input*entryBytes:])
	}
	return slices.Concat(data, kernel.Bytes(scales))
}

// Active holds the positive inputs of one row. The zero value is ready for use.
type Active struct {
	masks   []uint64
	inputs  []int32
	weights []float32
}

func (a *Active) find(row []float32) {
	a.masks, a.inputs, a.weights = resized(a.masks, len(row)/kernel.Block), a.inputs[:0], a.weights[:0]
	kernel.Best.Positive(row, a.masks)
	for block, mask := range a.masks {
		for ; mask != 0; mask &= mask - 1 {
			input := block*kernel.Block + bits.TrailingZeros64(mask)
			v := row[input]
			a.inputs, a.weights = append(a.inputs, int32(input)), append(a.weights, v, v, v, v)
		}
	}
}

// Multiply sets dst.
func (m *SparseMatrix) Multiply(dst, x *Rows, active *Active) {
	entryBytes := kernel.NarrowBytes(m.Outputs)
	entries, scales := m.Data[:x.Width*entryBytes], kernel.Floats(m.Data[x.Width*entryBytes:])
	dst.Resize(x.Count, m.Outputs)
	for i := range x.Count {
		if active.find(x.Row(i)); len(active.inputs) == 0 {
			clear(dst.Row(i))
			continue
		}
		kernel.Best.Prefetch(entries, active.inputs, entryBytes)
		kernel.Best.Narrow.Mix(dst.Row(i), active.weights, entries, active.inputs, entryBytes)
		Multiply(dst.Row(i), scales)
	}
}
