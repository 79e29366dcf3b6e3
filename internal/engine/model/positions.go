package model

import (
	"math"

	"xinfotabs/internal/engine/tensor"
)

func (l loader) positionTable() []float32 {
	p, name := l.Positions, l.name(l.names.positions)
	switch {
	case p.Table == NoTable:
		return nil
	// Transformers too prefers a Marian table that was saved, rounded as it may be.
	case p.Table == Learned, p.Table == MarianSinusoids && l.store.Has(name):
		return l.store.Rows(name, p.Offset, p.Limit, l.Width)
	}
	return l.store.Computed([]any{"sinusoids", p, l.Width}, func() []float32 { return sinusoids(p, l.Width) })
}

// sinusoids puts all the sines first, and then all the cosines.
func sinusoids(p Positions, width int) []float32 {
	half, steps := width/2, float64(width/2)
	if p.Table == FairseqSinusoids {
		steps--
	}
	table := make([]float32, p.Limit*tensor.Padded(width))
	for i := range half {
		frequency := math.Pow(10000, -float64(i)/steps)
		for position := range p.Limit {
			row := table[position*tensor.Padded(width):]
			sin, cos := math.Sincos(float64(position+p.Offset) * frequency)
			row[i], row[half+i] = float32(sin), float32(cos)
		}
	}
	return table
}

func (l loader) positionBias() *tensor.PositionBias {
	p := l.Positions
	if p.Buckets == 0 {
		return nil
	}
	table := l.store.Rows(l.name(l.names.positionBias), 0, p.Buckets, l.Heads.Count)
	if len(table) == 0 {
		return nil
	}
	return tensor.NewPositionBias(l.Heads, p.Limit, func(distance int) []float32 {
		return table[p.bucket(distance, !l.decodes)*tensor.Padded(l.Heads.Count):]
	})
}

// bucket gives near distances a bucket each, and farther ones buckets of growing size.
func (p Positions) bucket(distance int, twoSided bool) int {
	buckets, first := p.Buckets, 0
	if twoSided {
		buckets /= 2
		if distance > 0 {
			first, distance = buckets, -distance
		}
	}
	back, exact := max(-distance, 0), buckets/2
	switch {
	case back < exact:
		return first + back
	case back >= p.MaxDistance:
		return first + buckets - 1
	}
	// The reference works in float32, which decides the distances that fall on a boundary.
	share := float32(math.Log(float64(float32(back)/float32(exact)))) / float32(math.Log(float64(p.MaxDistance)/float64(exact)))
	return first + min(exact+int(float32(share*float32(buckets-exact))), buckets-1)
}
