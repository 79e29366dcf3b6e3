package tensor

import (
	"math"

	"xinfotabs/internal/engine/kernel"
)

// An Operand is rows made ready for a Matrix. The zero value is ready for Prepare.
type Operand struct {
	format       Format
	rows, stride int
	data         []byte

	levels  []byte
	rotated []float32
}

// Prepare takes the first format.Inputs values of each row. If finish is not nil, it first
// changes the row in place, which then need not be fetched twice. Prepare reuses its memory.
func (o *Operand) Prepare(x *Rows, format Format, finish func(row []float32)) {
	o.format, o.rows = format, x.Count
	o.stride, o.data = 4*x.stride(), kernel.Bytes(x.data)
	if format.Int8 {
		o.stride = format.Inputs + cacheLine
		o.levels, o.rotated = resized(o.levels, x.Count*o.stride), resized(o.rotated, format.Inputs)
		o.data = o.levels
	}
	for i := range x.Count {
		if finish != nil {
			finish(x.Row(i))
		}
		if format.Int8 {
			quantizeInputs(o.levels[i*o.stride:][:o.stride], format.rotate(o.rotated, x.Row(i)[:format.Inputs]))
		}
	}
}

func quantizeInputs(dst []byte, row []float32) {
	low, high := kernel.Best.Range(row)
	scale := max((high-low)/kernel.Best.MaxInput, tiny)
	kernel.Best.Quantize(row, dst, low, 1/scale)
	terms := kernel.Floats(dst[len(row):])
	terms[0], terms[1] = scale, low
}

// tiny is the scale of a row whose values are all the same.
const tiny = 1e-18

// quantizeWeights writes levels that keep to the kernels' limits. dst may overlay weights.
func quantizeWeights(dst []byte, weights []float32) (scale, sum float32) {
	// Rounding adds at most a half to each of a lane's weights.
	const laneLimit = kernel.MaxLaneSum - kernel.Run/4
	low, high := kernel.Best.Range(weights)
	scale = max(-low/127, high/127, largestLaneSum(weights)/laneLimit, tiny)
	perUnit, total := float64(1/scale), 0
	for i, weight := range weights {
		// Adding this leaves the nearest integer in the low bits, sooner than math.RoundToEven would.
		const rounder = 3 << 51
		level := int8(math.Float64bits(float64(weight)*perUnit + rounder))
		dst[i] = byte(level)
		total += int(level)
	}
	return scale, float32(total)
}

// largestLaneSum is the most that the weights of one sign add up to in any lane.
func largestLaneSum(weights []float32) float32 {
	var largest float64
	for start := 0; start < len(weights); start += kernel.Run {
		run := (*[kernel.Run]float32)(weights[start:])
		var net0, gross0, net1, gross1 float64
		for k := 0; k <= kernel.Run-4; k += 4 {
			a, b, c, d := float64(run[k]), float64(run[k+1]), float64(run[k+2]), float64(run[k+3])
			net0, gross0 = net0+a+b, gross0+math.Abs(a)+math.Abs(b)
			net1, gross1 = net1+c+d, gross1+math.Abs(c)+math.Abs(d)
		}
		largest = max(largest, (gross0+math.Abs(net0))/2, (gross1+math.Abs(net1))/2)
	}
	return float32(largest)
}

// signs scrambles a block before its Hadamard transform, which would otherwise gather the
// block's mean into one outlier. Their size makes the transform keep lengths.
var signs, ones = func() (signs, ones [kernel.Block]float32) {
	const pattern uint64 = 0x9e3779b97f4a7c15
	for i := range signs {
		signs[i], ones[i] = (1-2*float32(pattern>>i&1))/float32(math.Sqrt(kernel.Block)), 1
	}
	return signs, ones
}()

// rotate gives x as the format wants it, in dst if that is any different.
func (f Format) rotate(dst, x []float32) []float32 {
	if !f.Rotated {
		return x
	}
	kernel.Best.Rotate(dst[:len(x)], x, &signs)
	return dst
}

func (f Format) unrotate(x []float32) {
	if !f.Rotated {
		return
	}
	kernel.Best.Rotate(x, x, &ones)
	for start := 0; start < len(x); start += kernel.Block {
		Multiply(x[start:start+kernel.Block], signs[:])
	}
}
