package kernel

import "math"

func add(x, y []float32) {
	for i := range x {
		x[i] += y[i]
	}
}

func multiply(x, y []float32) {
	for i := range x {
		x[i] *= y[i]
	}
}

func dot(x, y []float32) (total float32) {
	for i := range x {
		total += x[i] * y[i]
	}
	return total
}

func sum(x []float32) (total float32) {
	for _, v := range x {
		total += v
	}
	return total
}

func valueRange(x []float32) (low, high float32) {
	low, high = x[0], x[0]
	for _, v := range x {
		low, high = min(low, v), max(high, v)
	}
	return low, high
}

func exp(x float32) float32 { return float32(math.Exp(float64(x))) }

// sumExp adds up e^(x-shift). No x may be above shift.
func sumExp(x []float32, shift float32) (total float32) {
	for _, v := range x {
		total += exp(v - shift)
	}
	return total
}

func affine(dst, x, gain, bias []float32, shift, scale float32) {
	for i := range dst {
		dst[i] = (x[i]-shift)*scale*gain[i] + bias[i]
	}
}

func relu(x []float32) {
	for i, v := range x {
		x[i] = max(v, 0)
	}
}

// positive sets a bit for each value above zero, a mask for each Block.
func positive(x []float32, masks []uint64) {
	clear(masks)
	for i, v := range x {
		if v > 0 {
			masks[i/Block] |= 1 << (i % Block)
		}
	}
}

func gate(x []float32, curve *Curve) {
	for i, v := range x {
		x[i] = float32(curveAt(curve, float64(v)))
	}
}

// rotate multiplies each Block by signs, and then takes its Walsh-Hadamard transform.
func rotate(dst, x []float32, signs *[Block]float32) {
	for start := 0; start < len(dst); start += Block {
		block := (*[Block]float32)(dst[start:])
		for i := range block {
			block[i] = x[start+i] * signs[i]
		}
		for span := Block / 2; span > 0; span /= 2 {
			for first := 0; first < Block; first += 2 * span {
				for i := first; i < first+span; i++ {
					block[i], block[i+span] = block[i]+block[i+span], block[i]-block[i+span]
				}
			}
		}
	}
}

func quantize(x []float32, dst []byte, low, perUnit float32) {
	for i, v := range x {
		dst[i] = byte(round((v - low) * perUnit))
	}
}

func round(x float32) int32 { return int32(math.RoundToEven(float64(x))) }
