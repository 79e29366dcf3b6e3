package kernel

import "math"

// A Curve is the activation x·sigmoid(x·P(x²)) for a polynomial P, a form that covers swish and
// both kinds of GELU. The assembly knows where its fields lie.
type Curve = struct {
	// terms are those of P, lowest power first.
	terms [7]float32

	// The curve is also max(x, 0) plus a tail, its own value at -|x|. AVX-512 can look up a
	// polynomial for each piece of the tail, which takes a third of the time. Piece i lies
	// around |x|·perUnit = i, and the last stands for all that is beyond.
	perUnit float32
	byPower [5][pieces]float32
}

const pieces = 32

// NewCurve takes the terms of P, lowest power first.
func NewCurve(terms ...float32) *Curve {
	c := new(Curve)
	copy(c.terms[:], terms)
	const negligible = 1e-7
	reach := 1.0
	for -curveAt(c, -reach) > negligible {
		reach += 0.25
	}
	c.perUnit = float32((pieces - 1) / reach)
	for i := range pieces - 1 {
		for power, term := range quartic(func(t float64) float64 { return curveAt(c, -(float64(i)+t)/float64(c.perUnit)) }) {
			c.byPower[power][i] = float32(term)
		}
	}
	return c
}

func curveAt(c *Curve, x float64) float64 {
	var p float64
	for power := len(c.terms) - 1; power >= 0; power-- {
		p = p*x*x + float64(c.terms[power])
	}
	return x / (1 + math.Exp(-x*p))
}

// quartic gives the terms of the polynomial that meets f at the Chebyshev nodes of [-0.5, 0.5].
func quartic(f func(float64) float64) [5]float64 {
	near, far := math.Cos(0.3*math.Pi)/2, math.Cos(0.1*math.Pi)/2
	// Each of f's odd and even parts, less its power of t, is a line in t².
	line := func(part func(t float64) float64) (start, slope float64) {
		slope = (part(far) - part(near)) / (far*far - near*near)
		return part(near) - slope*near*near, slope
	}
	first, third := line(func(t float64) float64 { return (f(t) - f(-t)) / (2 * t) })
	second, fourth := line(func(t float64) float64 { return (f(t) + f(-t) - 2*f(0)) / (2 * t * t) })
	return [...]float64{f(0), first, second, third, fourth}
}
