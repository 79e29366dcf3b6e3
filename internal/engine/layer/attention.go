package layer

import "xinfotabs/internal/engine/tensor"

// SelfAttention looks at a token's own text. In gives the query, the key and the value.
type SelfAttention struct {
	Sublayer
	Heads tensor.Heads
	// Bias may be nil.
	Bias *tensor.PositionBias
}

// Apply updates x, which holds whole texts of the given lengths.
func (a *SelfAttention) Apply(s *Scratch, x *tensor.Rows, lengths []int) {
	projected := a.enter(s, x)
	s.mixed.Resize(x.Count, a.Heads.Width())
	first := 0
	for _, length := range lengths {
		text, slots := projected.CacheAt(first, a.Heads.Width()), s.InOrder(length)
		for position := range length {
			s.Attend(s.mixed.Row(first+position), projected.Row(first+position), a.Heads, &text, slots, a.Bias, position)
		}
		first += length
	}
	a.leave(s, x, &s.mixed)
}

// A View is what one row of a decoder attends to.
type View struct {
	Cache *tensor.Cache
	// Slots holds a slot for each position. In self-attention the last is the row's own.
	Slots []int32
}

// Extend updates x, whose rows each add a token to a text, and appends them to their caches.
func (a *SelfAttention) Extend(s *Scratch, x *tensor.Rows, views []View) {
	projected := a.enter(s, x)
	for i, view := range views {
		view.Cache.Append(a.Heads, projected.Row(i)[a.Heads.Width():])
	}
	s.attend(projected, a.Heads, views, a.Bias)
	a.leave(s, x, &s.mixed)
}

func (s *Scratch) attend(queries *tensor.Rows, heads tensor.Heads, views []View, bias *tensor.PositionBias) {
	s.mixed.Resize(len(views), heads.Width())
	for i, view := range views {
		if i+1 < len(views) && views[i+1].Cache != view.Cache {
			views[i+1].Cache.Prefetch(views[i+1].Slots)
		}
		s.Attend(s.mixed.Row(i), queries.Row(i), heads, view.Cache, view.Slots, bias, len(view.Slots)-1)
	}
}

// CrossAttention looks at the source. In gives the query.
type CrossAttention struct {
	Sublayer
	Heads tensor.Heads
	// Source gives the key and the value.
	Source tensor.Matrix
}

// Remember appends each row of the encoder's output to the cache that is given for it.
func (a *CrossAttention) Remember(s *Scratch, encoded *tensor.Rows, caches []*tensor.Cache) {
	s.Linear(&s.projected, encoded, &a.Source)
	for i, cache := range caches {
		cache.Append(a.Heads, s.projected.Row(i))
	}
}

// Apply updates x.
func (a *CrossAttention) Apply(s *Scratch, x *tensor.Rows, views []View) {
	s.attend(a.enter(s, x), a.Heads, views, nil)
	a.leave(s, x, &s.mixed)
}
