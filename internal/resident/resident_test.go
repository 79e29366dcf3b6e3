package resident

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"

	"xinfotabs/internal/engine"
	"xinfotabs/internal/engine/hub"
)

type model struct{ closed bool }

func (m *model) Close() error {
	if m.closed {
		return errors.New("closed twice")
	}
	m.closed = true
	return nil
}

func TestHandlesShareAModelUntilTheLastLetsGo(t *testing.T) {
	var loaded []*model
	pool := NewPool(func(context.Context, hub.Model, engine.Precision) (*model, error) {
		loaded = append(loaded, &model{})
		return loaded[len(loaded)-1], nil
	})
	use := func(h *Handle[*model]) {
		if err := h.Use(t.Context(), func(m *model) error {
			if m.closed {
				return errors.New("used after Close")
			}
			return nil
		}); err != nil {
			t.Error(err)
		}
	}
	release := func(h *Handle[*model]) {
		if err := h.Close(); err != nil {
			t.Error(err)
		}
	}
	de, fr := pool.Handle(Key{}), pool.Handle(Key{})
	release(de)
	if len(loaded) != 0 {
		t.Fatal("loaded before any use")
	}
	use(de)
	use(fr)
	release(de)
	release(de)
	if len(loaded) != 1 || loaded[0].closed {
		t.Fatal("the handles do not share one copy")
	}
	release(fr)
	if !loaded[0].closed {
		t.Fatal("the last Close did not free it")
	}

	var all sync.WaitGroup
	for _, handle := range slices.Repeat([]*Handle[*model]{de, fr}, 50) {
		all.Go(func() { use(handle) })
		all.Go(func() { release(handle) })
	}
	all.Wait()
	release(de)
	release(fr)
	if len(loaded) < 2 || slices.ContainsFunc(loaded, func(m *model) bool { return !m.closed }) {
		t.Error("it was not loaded again, or a copy was never freed")
	}
}
