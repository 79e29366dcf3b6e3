package tensor

import (
	"math"
	"slices"
	"sync"

	"xinfotabs/internal/engine/kernel"
)

// Add adds y to x.
func Add(x, y []float32) { kernel.Best.Add(x, y[:len(x)]) }

// Multiply multiplies x by y, value by value.
func Multiply(x, y []float32) { kernel.Best.Multiply(x, y[:len(x)]) }

// Dot is the dot product.
func Dot(x, y []float32) float32 { return kernel.Best.Dot(x, y[:len(x)]) }

// DotUnpadded is Dot for vectors of any length.
func DotUnpadded(x, y []float32) (total float32) {
	whole := wholeBlocks(x)
	if whole > 0 {
		total = Dot(x[:whole], y)
	}
	for i := whole; i < len(x); i++ {
		total += x[i] * y[i]
	}
	return total
}

// wholeBlocks is how many of the values a kernel can take.
func wholeBlocks(x []float32) int { return len(x) / kernel.Block * kernel.Block }

// Scale multiplies x by a number.
func Scale(x []float32, factor float32) {
	for i := range x {
		x[i] *= factor
	}
}

// Finite tells whether x, which may be of any length, holds neither an infinity nor NaN.
func Finite(x []float32) bool {
	isWild := func(v float32) bool { return !(math.Abs(float64(v)) <= math.MaxFloat32) }
	// Only finite values have a finite sum.
	if whole := wholeBlocks(x); whole > 0 && !isWild(kernel.Best.Sum(x[:whole])) {
		x = x[whole:]
	}
	return !slices.ContainsFunc(x, isWild)
}

// Unit scales x to length one, unless it is all zeros.
func Unit(x []float32) {
	Scale(x, 1/max(float32(math.Sqrt(float64(Dot(x, x)))), 1e-12))
}

// A Norm is a LayerNorm, or an RMS norm if it is not Centered.
type Norm struct {
	Gain, Bias []float32
	// Width leaves out the padding.
	Width    int
	Epsilon  float32
	Centered bool
}

// Apply normalizes x into dst, which may be x.
func (n *Norm) Apply(dst, x *Rows) {
	dst.Resize(x.Count, len(n.Gain))
	for i := range x.Count {
		row := x.Row(i)[:len(n.Gain)]
		var mean float32
		if n.Centered {
			mean = kernel.Best.Sum(row) / float32(n.Width)
		}
		variance := max(Dot(row, row)/float32(n.Width)-mean*mean, 0)
		kernel.Best.Affine(dst.Row(i), row, n.Gain, n.Bias, mean, float32(1/math.Sqrt(float64(variance+n.Epsilon))))
	}
}

// An Activation is the function between the two halves of a feed-forward layer.
type Activation int

// The activations.
const (
	ReLU Activation = iota
	GELU
	GELUTanh
	Swish
)

var curves = sync.OnceValue(func() []*kernel.Curve {
	return []*kernel.Curve{
		// A minimax fit, which puts GELU within 1e-7 of its definition by erf.
		GELU:     kernel.NewCurve(1.5957685, 0.07266857, -6.625997e-05, -1.1048032e-04, 7.93822e-06, -2.6689287e-07, 3.611234e-09),
		GELUTanh: kernel.NewCurve(2*math.Sqrt2/math.SqrtPi, 0.044715*2*math.Sqrt2/math.SqrtPi),
		Swish:    kernel.NewCurve(1),
	}
})

// Apply changes x in place.
func (a Activation) Apply(x []float32) {
	if a == ReLU {
		kernel.Best.ReLU(x)
	} else {
		kernel.Best.Gate(x, curves()[a])
	}
}

// A LogSum is the logarithm of a sum of exponentials, built up a piece at a time.
// The zero value is the empty sum.
type LogSum struct{ shift, sum float32 }

// Add takes in the values, and gives the highest of them.
func (s *LogSum) Add(x []float32) float32 {
	_, high := kernel.Best.Range(x)
	if math.IsInf(float64(high), -1) {
		return high
	}
	if s.sum == 0 || high > s.shift {
		s.shift, s.sum = high, s.sum*float32(math.Exp(float64(min(s.shift-high, 0))))
	}
	s.sum += kernel.Best.SumExp(x, s.shift)
	return high
}

// Value is the logarithm so far.
func (s *LogSum) Value() float32 { return s.shift + float32(math.Log(float64(s.sum))) }

// Floats views bytes as floats.
func Floats(data []byte) []float32 { return kernel.Floats(data) }

// Bytes views floats as bytes.
func Bytes(data []float32) []byte { return kernel.Bytes(data) }
