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
		text := projected.CacheAt(first, a.Heads.Width())
		s.Attend(&s.mixed, projected, tensor.Queries{First: first, Count: length, Cache: &text, Slots: s.InOrder(length)}, a.Heads, a.Bias)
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

// attend takes rows with the same View together, as the beams of one search have of their source.
func (s *Scratch) attend(x *tensor.Rows, heads tensor.Heads, views []View, bias *tensor.PositionBias) {
	s.mixed.Resize(len(views), heads.Width())
	for first, next := 0, 0; first < len(views); first = next {
		view := views[first]
		for next++; next < len(views) && views[next].same(view); {
			next++
		}
		if next < len(views) && views[next].Cache != view.Cache {
			views[next].Cache.Prefetch(views[next].Slots)
		}
		s.Attend(&s.mixed, x, tensor.Queries{First: first, Count: next - first, Position: len(view.Slots) - 1, Cache: view.Cache, Slots: view.Slots}, heads, bias)
	}
}

// same never holds in self-attention, where each row has a slot of its own.
func (v View) same(other View) bool {
	return v.Cache == other.Cache && len(v.Slots) == len(other.Slots) && &v.Slots[0] == &other.Slots[0]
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
