package corrections

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// A Share is a mean over N segments, from 0 to 1, with its 95% interval. All is 0 if N is.
type Share struct {
	N    int     `json:"n"`
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Wilson gives a mean with Wilson's interval, which holds near 0 and 1, where scores lie. For
// values between the two, as several raters give, it errs on the wide side.
func Wilson(values []float64) Share {
	if len(values) == 0 {
		return Share{}
	}
	const z = 1.959964
	n, p := float64(len(values)), stat.Mean(values, nil)
	centre, half := (p+z*z/(2*n))/(1+z*z/n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))/(1+z*z/n)
	return Share{len(values), p, max(centre-half, 0), min(centre+half, 1)}
}

// A tally is Krippendorff's table of coincidences, for two values.
type tally struct {
	segments       int
	n, same, split float64
}

func (t *tally) add(same, n float64) {
	if n > 1 {
		t.segments, t.n, t.same, t.split = t.segments+1, t.n+n, t.same+same, t.split+2*same*(n-same)/(n-1)
	}
}

func (t tally) alpha() float64 { return 1 - (t.n-1)*t.split/(2*t.same*(t.n-t.same)) }

func defined(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}
