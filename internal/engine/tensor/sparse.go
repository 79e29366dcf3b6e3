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

// find gives the places of a row's positive values, and each value once for each head.
func (a *Active) find(row []float32) (inputs []int32, weights []float32) {
	a.masks, a.inputs, a.weights = resized(a.masks, len(row)/kernel.Block), resized(a.inputs, len(row)), resized(a.weights, kernel.Heads*len(row))
	kernel.Best.Positive(row, a.masks)
	// Four at a time, whether or not that many are left, spares most wrong guesses of where a mask ends.
	inputs, count := a.inputs, 0
	for block, mask := range a.masks {
		first, end := int32(block*kernel.Block), count+bits.OnesCount64(mask)
		for ; count < end; count += 4 {
			four := (*[4]int32)(inputs[count:])
			four[0], mask = first+int32(bits.TrailingZeros64(mask)), mask&(mask-1)
			four[1], mask = first+int32(bits.TrailingZeros64(mask)), mask&(mask-1)
			four[2], mask = first+int32(bits.TrailingZeros64(mask)), mask&(mask-1)
			four[3], mask = first+int32(bits.TrailingZeros64(mask)), mask&(mask-1)
		}
		count = end
	}
	inputs, weights = inputs[:count], a.weights[:kernel.Heads*count]
	for i, input := range inputs {
		v := row[input]
		*(*[kernel.Heads]float32)(weights[kernel.Heads*i:]) = [...]float32{v, v, v, v}
	}
	return inputs, weights
}

// Multiply sets dst.
func (m *SparseMatrix) Multiply(dst, x *Rows, active *Active) {
	entryBytes := kernel.NarrowBytes(m.Outputs)
	entries, scales := m.Data[:x.Width*entryBytes], kernel.Floats(m.Data[x.Width*entryBytes:])
	dst.Resize(x.Count, m.Outputs)
	for i := range x.Count {
		inputs, weights := active.find(x.Row(i))
		if len(inputs) == 0 {
			clear(dst.Row(i))
			continue
		}
		kernel.Best.Prefetch(entries, inputs, entryBytes)
		kernel.Best.Narrow.Mix(dst.Row(i), weights, entries, inputs, entryBytes)
		Multiply(dst.Row(i), scales)
	}
}
