package checkpoint

import (
	"encoding/binary"
	"math"
	"sync"
)

// dtype is how an element is stored. Types that hold no weights have no decode.
type dtype struct {
	size   int
	decode func(dst []float32, src []byte)
}

var (
	float64Type  = &dtype{8, decodeFloat64}
	float32Type  = &dtype{4, decodeFloat32}
	float16Type  = &dtype{2, decodeFloat16}
	bfloat16Type = &dtype{2, decodeBFloat16}
)

func decodeFloat64(dst []float32, src []byte) {
	for i := range dst {
		dst[i] = float32(math.Float64frombits(binary.LittleEndian.Uint64(src[8*i:])))
	}
}

func decodeFloat32(dst []float32, src []byte) {
	for i := range dst {
		dst[i] = math.Float32frombits(binary.LittleEndian.Uint32(src[4*i:]))
	}
}

func decodeBFloat16(dst []float32, src []byte) {
	for i := range dst {
		dst[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(src[2*i:])) << 16)
	}
}

func decodeFloat16(dst []float32, src []byte) {
	values := float16Values()
	for i := range dst {
		dst[i] = values[binary.LittleEndian.Uint16(src[2*i:])]
	}
}

// float16Values holds every IEEE 754 half: a sign, 5 bits of exponent and 10 of fraction.
var float16Values = sync.OnceValue(func() *[1 << 16]float32 {
	var values [1 << 16]float32
	for bits := range 1 << 15 {
		exponent, fraction := bits>>10, float64(bits&0x3ff)
		value := math.Ldexp(1024+fraction, exponent-25)
		switch {
		case exponent == 0:
			value = math.Ldexp(fraction, -24)
		case exponent == 31 && fraction == 0:
			value = math.Inf(1)
		case exponent == 31:
			value = math.NaN()
		}
		values[bits], values[bits|1<<15] = float32(value), float32(-value)
	}
	return &values
})
