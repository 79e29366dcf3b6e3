package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// eachNative runs a test on every Set that is checked against the portable one.
func eachNative(t *testing.T, test func(t *testing.T, set Set, random *rand.Rand)) {
	if len(native()) == 0 {
		t.Skip("this processor has only the portable kernels")
	}
	for _, set := range native() {
		t.Run(set.Name, func(t *testing.T) { test(t, set, rand.New(rand.NewPCG(1, 2))) })
	}
}

// A product is the operands of one Tile.
type product struct {
	rows, panels, depth int
	inputs, weights     []byte
}

func newProduct(rows, panels, depth int) product {
	return product{rows, panels, depth, make([]byte, rows*(depth+Block)), make([]byte, panels*PanelBytes(depth))}
}

func (p product) row(i int) []byte   { return p.inputs[i*(p.depth+Block):] }
func (p product) panel(i int) []byte { return p.weights[i*PanelBytes(p.depth):] }

// by leaves a gap after each row of results, which must stay zero.
func (p product) by(tiles Tiles) []float32 {
	stride := p.panels*PanelWidth + Block
	dst := make([]float32, (p.rows+1)*stride)
	for i := 0; i < p.panels; i += tiles.Panels {
		tiles.ByRows[p.rows-1](&dst[i*PanelWidth], 4*stride, &p.inputs[0], p.depth+Block, &p.panel(i)[0], p.depth, len(p.weights), 64)
	}
	return dst
}

func (p product) setTerms(scale, low func() float32) {
	for i := range p.rows {
		copy(Floats(p.row(i)[p.depth:]), []float32{scale(), low()})
	}
	for i := range p.panels {
		scales, sums, biases := Trailer(p.panel(i), p.depth)
		for n := range PanelWidth {
			scales[n], sums[n], biases[n] = scale(), low(), low()
		}
	}
}

// randomInt8 fills each lane until the weights of one sign reach their limit.
func randomInt8(p product, random *rand.Rand, input func() byte) product {
	for i := range p.inputs {
		p.inputs[i] = input()
	}
	for i := range p.panels {
		for lane := range p.depth / Run * PanelWidth * 2 {
			start := lane/(2*PanelWidth)*Run*PanelWidth + lane%(2*PanelWidth)*2
			left := map[int]int{1: MaxLaneSum, -1: MaxLaneSum}
			for _, k := range random.Perm(Run / 2) {
				sign := []int{1, 1, 1, -1}[random.IntN(4)] * (1 - lane%2*2)
				size := min(left[sign], random.IntN(160), 127)
				left[sign] -= size
				p.panel(i)[start+k/2*stepBytes+k%2] = byte(sign * size)
			}
		}
	}
	return p
}

func TestInt8TilesGiveThePortableIntegers(t *testing.T) {
	eachNative(t, func(t *testing.T, set Set, random *rand.Rand) {
		inputs := []func() byte{func() byte { return byte(set.MaxInput) }, func() byte { return byte(random.IntN(int(set.MaxInput) + 1)) }}
		for rows := 1; rows <= MaxRows; rows++ {
			for _, depth := range []int{64, 192, 1024} {
				for _, input := range inputs {
					p := randomInt8(newProduct(rows, 4, depth), random, input)
					p.setTerms(func() float32 { return 1 }, func() float32 { return 0 })
					if got, want := p.by(set.Int8), p.by(portable.Int8); !slices.Equal(got, want) {
						t.Fatalf("%d rows of depth %d: got %v, want %v", rows, depth, got, want)
					}
					p.setTerms(func() float32 { return random.Float32() / 100 }, func() float32 { return random.Float32()*20 - 10 })
					requireClose(t, "rescaled", p.by(set.Int8), p.by(portable.Int8))
				}
			}
		}
	})
}

func TestFloat32TilesAgreeWithPortable(t *testing.T) {
	eachNative(t, func(t *testing.T, set Set, random *rand.Rand) {
		for rows := 1; rows <= MaxRows; rows++ {
			p := newProduct(rows, 4, 4*192)
			copy(p.inputs, Bytes(normal(random, len(p.inputs)/4, 1)))
			copy(p.weights, Bytes(normal(random, len(p.weights)/4, 0.1)))
			requireClose(t, "product", p.by(set.Float32), p.by(portable.Float32))
		}
	})
}
