package tensor

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestASparseProductIsThatOfThePositiveInputs(t *testing.T) {
	const inputs, outputs = 192, 70
	random, weights := rand.New(rand.NewPCG(7, 8)), make([]float32, outputs*inputs)
	for i := range weights {
		weights[i] = random.Float32()*2 - 1
	}
	m := SparseMatrix{Padded(outputs), PackSparse(weights, outputs)}
	var x, got Rows
	shares := []float32{0.05, 0, 1, 0.5, 0, 0.02, 1}
	x.Resize(len(shares), inputs)
	for i, share := range shares {
		for k := range x.Row(i) {
			x.Row(i)[k] = share - random.Float32()
		}
	}
	m.Multiply(&got, &x, new(Active))
	for i := range shares {
		for output := range outputs {
			var want, total float32
			for k, v := range x.Row(i) {
				want, total = want+max(v, 0)*weights[output*inputs+k], total+max(v, 0)
			}
			// Each weight is within half a level of 127.
			if wrong := got.Row(i)[output] - want; !(math.Abs(float64(wrong)) <= float64(total)/254) {
				t.Fatalf("row %d, output %d: got %v, want %v", i, output, got.Row(i)[output], want)
			}
		}
	}
}
