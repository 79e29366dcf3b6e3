package resident

import (
	"context"
	"errors"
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
	if release(de); len(loaded) != 0 {
		t.Fatal("loaded before any use")
	}
	use(de)
	use(fr)
	release(de)
	if release(de); len(loaded) != 1 || loaded[0].closed {
		t.Fatal("the handles do not share one copy")
	}
	if release(fr); !loaded[0].closed {
		t.Fatal("the last Close did not free it")
	}

	var all sync.WaitGroup
	for i := range 200 {
		all.Go(func() { []func(*Handle[*model]){use, release}[i%2]([]*Handle[*model]{de, fr}[i/2%2]) })
	}
	all.Wait()
	release(de)
	if release(fr); len(loaded) < 2 || !loaded[len(loaded)-1].closed {
		t.Error("it was not loaded and freed again")
	}
}
