package tensor

import (
	"math"
	"slices"
	"testing"

	"xinfotabs/internal/engine/kernel"
)

func TestActivationsKeepToTheirDefinitions(t *testing.T) {
	definitions := map[Activation]func(x float64) float64{
		GELU:     func(x float64) float64 { return x / 2 * (1 + math.Erf(x/math.Sqrt2)) },
		GELUTanh: func(x float64) float64 { return x / 2 * (1 + math.Tanh(math.Sqrt(2/math.Pi)*(x+0.044715*x*x*x))) },
		Swish:    func(x float64) float64 { return x / (1 + math.Exp(-x)) },
	}
	inputs := make([]float32, 1001*kernel.Block)
	for i := range inputs {
		inputs[i] = float32(i-len(inputs)/2) / 1000
	}
	for _, set := range kernel.Sets() {
		for activation, definition := range definitions {
			outputs := slices.Clone(inputs)
			set.Gate(outputs, curves()[activation])
			for i, got := range outputs {
				// Zero must stay zero, as it pads rows.
				x := float64(inputs[i])
				if want := definition(x); !(math.Abs(float64(got)-want) <= 2e-6*(1+math.Abs(want))) || x == 0 && got != 0 {
					t.Fatalf("%s, activation %d of %v: got %v, want %v", set.Name, activation, x, got, want)
				}
			}
		}
	}
}

func TestAWildValueIsFoundInEveryPlace(t *testing.T) {
	x := slices.Repeat([]float32{math.MaxFloat32}, 2*kernel.Block+3)
	if !Finite(x) {
		t.Error("values whose sum overflows were taken for wild ones")
	}
	for place := range x {
		for _, wild := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
			clear(x)
			if x[place] = float32(wild); Finite(x) {
				t.Errorf("%v at %d was missed", wild, place)
			}
		}
	}
}
