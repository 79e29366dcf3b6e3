package model

import (
	"xinfotabs/internal/engine/layer"
	"xinfotabs/internal/engine/tensor"
)

// A Memory is what the decoder keeps of one text: its source, and every token that was fed for
// it, in slots numbered in the order of feeding. The beams of a search share it.
// The zero value is ready for Reset, and so is one that is done with.
type Memory struct {
	source, fed []tensor.Cache // By layer.
	sourceSlots []int32
}

// A Feed gives the decoder one more token of a translation.
type Feed struct {
	Memory *Memory
	Token  int32
	// Slots holds the translation so far, and last the slot that this token gets.
	Slots []int32
	// Next is filled in, unless it is nil.
	Next *layer.Prediction
}

// SlotBytes is the size of one token in a Memory.
func (t *Transformer) SlotBytes() int {
	shape := t.Architecture.Decoder
	return shape.Layers * shape.Heads.SlotBytes(t.narrow())
}

func (t *Transformer) narrow() bool { return t.output.Tokens.Int8 }

// Reset empties a Memory, with room for a source and for about as many tokens as will be fed.
func (s *Session) Reset(m *Memory, sourceTokens, fedTokens int) {
	shape := s.Architecture.Decoder
	if m.source == nil {
		m.source, m.fed = make([]tensor.Cache, shape.Layers), make([]tensor.Cache, shape.Layers)
	}
	for n := range shape.Layers {
		m.source[n].Reset(shape.Heads, s.narrow(), sourceTokens)
		m.fed[n].Reset(shape.Heads, s.narrow(), fedTokens)
	}
	m.sourceSlots = s.scratch.InOrder(sourceTokens)
}

// Begin encodes each source into its Memory, which was Reset for it.
func (s *Session) Begin(sources [][]int32, memories []*Memory) {
	encoded := s.Encode(sources, len(s.encoder.Blocks))
	for n := range s.decoder.Blocks {
		s.caches = s.caches[:0]
		for _, m := range memories {
			for range m.sourceSlots {
				s.caches = append(s.caches, &m.source[n])
			}
		}
		s.decoder.Blocks[n].Cross.Remember(&s.scratch, encoded, s.caches)
	}
}

// Step runs the decoder on the feeds. Several may follow one another in one translation.
func (s *Session) Step(feeds []Feed) {
	s.x.Resize(len(feeds), tensor.Padded(s.Architecture.Width))
	s.asking, s.predictions = s.asking[:0], s.predictions[:0]
	for i, feed := range feeds {
		s.decoder.Embedding.Apply(s.x.Row(i), feed.Token, len(feed.Slots)-1)
		if feed.Next != nil {
			s.asking, s.predictions = append(s.asking, i), append(s.predictions, feed.Next)
		}
	}
	s.normalize(s.decoder.EmbeddingNorm)
	for n := range s.decoder.Blocks {
		block := &s.decoder.Blocks[n]
		block.Self.Extend(&s.scratch, &s.x, s.view(feeds, func(f *Feed) layer.View {
			return layer.View{Cache: &f.Memory.fed[n], Slots: f.Slots}
		}))
		block.Cross.Apply(&s.scratch, &s.x, s.view(feeds, func(f *Feed) layer.View {
			return layer.View{Cache: &f.Memory.source[n], Slots: f.Memory.sourceSlots}
		}))
		block.FeedForward.Apply(&s.scratch, &s.x)
	}
	s.x.Keep(s.asking)
	s.normalize(s.decoder.FinalNorm)
	s.output.Predict(&s.scratch, &s.x, s.predictions)
}

func (s *Session) view(feeds []Feed, of func(*Feed) layer.View) []layer.View {
	s.views = s.views[:0]
	for i := range feeds {
		s.views = append(s.views, of(&feeds[i]))
	}
	return s.views
}
