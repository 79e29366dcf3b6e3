// Package kernel holds the engine's inner loops, once for each instruction set. The portable
// versions define what each one computes.
//
// Kernels check no bounds. Unless one says otherwise, a slice of floats is a whole number of
// Blocks long, and the first slice gives the length.
package kernel

import "unsafe"

//go:generate go run ./generate -out kernels_amd64.s -stubs stubs_amd64.go -pkg kernel

// Block is the number of floats that vector kernels take at a time.
const Block = 64

// Padded rounds n up to a whole number of Blocks.
func Padded(n int) int { return (n + Block - 1) / Block * Block }

// A Set is every kernel for one instruction set.
type Set struct {
	Name string

	Int8, Float32 Tiles
	// MaxInput is the highest input level that Quantize and the Int8 tiles take.
	MaxInput float32

	Add      func(x, y []float32)
	Multiply func(x, y []float32)
	Dot      func(x, y []float32) float32
	Sum      func(x []float32) float32
	Range    func(x []float32) (low, high float32)
	SumExp   func(x []float32, shift float32) float32
	Affine   func(dst, x, gain, bias []float32, shift, scale float32)
	ReLU     func(x []float32)
	Positive func(x []float32, masks []uint64)
	Gate     func(x []float32, curve *Curve)
	Rotate   func(dst, x []float32, signs *[Block]float32)
	Quantize func(x []float32, dst []byte, low, perUnit float32)

	Wide, Narrow Attention
	Softmax      func(scores []float32)
	Shrink       func(x []float32, dst []byte)
	Prefetch     func(cache []byte, slots []int32, stride int)
	// MixAhead is Narrow.Mix for entries that are not in the processor's cache.
	MixAhead single
}

// Sets lists what this processor can run, slowest first.
func Sets() []Set { return append([]Set{portable}, native()...) }

// Best is the fastest Set. GODEBUG=cpu.avx512vnni=off or cpu.avx2=off rules one out.
var Best = Sets()[len(Sets())-1]

var portable = Set{
	Name:     "portable",
	Int8:     Tiles{Panels: 1, ByRows: portableTiles(tileInt8)},
	Float32:  Tiles{Panels: 1, ByRows: portableTiles(tileFloat32)},
	MaxInput: eightBits,

	Add: add, Multiply: multiply, Dot: dot, Sum: sum, Range: valueRange, SumExp: sumExp,
	Affine: affine, ReLU: relu, Positive: positive, Gate: gate, Rotate: rotate, Quantize: quantize,

	Wide:    oneByOne(scoreWide, mixWide),
	Narrow:  oneByOne(scoreNarrow, mixNarrow),
	Softmax: softmax, Shrink: shrink, Prefetch: prefetch, MixAhead: mixNarrow,
}

// Floats views bytes as floats.
func Floats(data []byte) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/4)
}

// Bytes views floats as bytes.
func Bytes(data []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(data))), len(data)*4)
}
