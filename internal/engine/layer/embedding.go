package layer

import "xinfotabs/internal/engine/tensor"

// An Embedding turns a token into a vector.
type Embedding struct {
	Tokens tensor.Table
	Scale  float32
	// Positions holds a row for each position, or is nil if attention has a bias instead.
	Positions []float32
	// Unplaced is a token that gets no position, or -1.
	Unplaced int32
	// Segment is added to every token, if it is not nil.
	Segment []float32
}

// Apply sets dst.
func (e *Embedding) Apply(dst []float32, token int32, position int) {
	e.Tokens.Get(dst, int(token))
	if e.Scale != 1 {
		tensor.Scale(dst, e.Scale)
	}
	if e.Segment != nil {
		tensor.Add(dst, e.Segment)
	}
	if e.Positions != nil && token != e.Unplaced {
		tensor.Add(dst, e.Positions[position*len(dst):])
	}
}
