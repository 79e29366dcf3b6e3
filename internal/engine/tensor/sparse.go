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

// Active holds the positive inputs of some rows. The zero value is ready for use.
type Active struct {
	masks []uint64
	// inputs holds each row's after another's, and ends says where those of each row end.
	inputs []int32
	ends   []int
	// weights holds the value of each input once for each head.
	weights []float32
}

func (a *Active) find(x *Rows) {
	a.masks, a.inputs, a.ends, a.weights = resized(a.masks, x.Width/kernel.Block), a.inputs[:0], a.ends[:0], a.weights[:0]
	for i := range x.Count {
		row, start := x.Row(i), len(a.inputs)
		kernel.Best.Positive(row, a.masks)
		a.inputs = appendBits(slices.Grow(a.inputs, len(row)+kernel.Ahead), a.masks)
		a.ends = append(a.ends, len(a.inputs))
		weights := a.weights
		for _, input := range a.inputs[start:] {
			v := row[input]
			weights = append(weights, v, v, v, v)
		}
		a.weights = weights
	}
}

// appendBits appends the places of the bits that are set. dst has room for every place.
func appendBits(dst []int32, masks []uint64) []int32 {
	for block, mask := range masks {
		first, end := int32(block*kernel.Block), len(dst)+bits.OnesCount64(mask)
		// Taking four, whether or not that many are left, spares most wrong guesses of where a mask ends.
		for at := len(dst); at < end; at += 4 {
			four := (*[4]int32)(dst[at : at+4])
			four[0], mask = first+int32(bits.TrailingZeros64(mask)), mask&(mask-1)
			four[1], mask = first+int32(bits.TrailingZeros64(mask)), mask&(mask-1)
			four[2], mask = first+int32(bits.TrailingZeros64(mask)), mask&(mask-1)
			four[3], mask = first+int32(bits.TrailingZeros64(mask)), mask&(mask-1)
		}
		dst = dst[:end]
	}
	return dst
}

// Multiply sets dst.
func (m *SparseMatrix) Multiply(dst, x *Rows, active *Active) {
	entryBytes := kernel.NarrowBytes(m.Outputs)
	entries, scales := m.Data[:x.Width*entryBytes], kernel.Floats(m.Data[x.Width*entryBytes:])
	dst.Resize(x.Count, m.Outputs)
	active.find(x)
	start := 0
	for i, end := range active.ends {
		if start == end {
			clear(dst.Row(i))
			continue
		}
		kernel.Best.MixAhead(dst.Row(i), active.weights[start*kernel.Heads:], entries, active.inputs[start:end], entryBytes)
		Multiply(dst.Row(i), scales)
		start = end
	}
}
