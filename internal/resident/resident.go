// Package resident keeps one copy of a model in memory for as long as anything holds it.
package resident

import (
	"context"
	"io"
	"sync"

	"xinfotabs/internal/engine"
	"xinfotabs/internal/engine/hub"
)

// A Pool holds loaded models by key.
type Pool[M io.Closer] struct {
	open func(context.Context, hub.Model, engine.Precision) (M, error)
	// mu is held while a model loads, so that only one conversion takes memory at a time.
	mu     sync.Mutex
	loaded map[Key]*entry[M]
}

// NewPool gives a Pool that loads models with open.
func NewPool[M io.Closer](open func(context.Context, hub.Model, engine.Precision) (M, error)) *Pool[M] {
	return &Pool[M]{open: open, loaded: map[Key]*entry[M]{}}
}

type entry[M any] struct {
	model   M
	holders int
}

// A Handle holds a model from its first Use until Close, and again from the next Use.
// It is safe for concurrent use.
type Handle[M io.Closer] struct {
	pool  *Pool[M]
	key   Key
	using sync.RWMutex
	held  *entry[M]
}

// Handle gives a handle on the model with this key. It loads nothing yet.
func (p *Pool[M]) Handle(key Key) *Handle[M] {
	return &Handle[M]{pool: p, key: key}
}

// Use calls work with the model, which stays loaded at least until work returns.
func (h *Handle[M]) Use(ctx context.Context, work func(M) error) error {
	h.using.RLock()
	defer h.using.RUnlock()
	model, err := h.hold(ctx)
	if err != nil {
		return err
	}
	return work(model)
}

func (h *Handle[M]) hold(ctx context.Context) (M, error) {
	p := h.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	if h.held != nil {
		return h.held.model, nil
	}
	if p.loaded[h.key] == nil {
		model, err := p.open(ctx, h.key.Model, h.key.Precision)
		if err != nil {
			return model, err
		}
		p.loaded[h.key] = &entry[M]{model: model}
	}
	h.held = p.loaded[h.key]
	h.held.holders++
	return h.held.model, nil
}

// Close waits for work in progress and lets go of the model. The last holder frees it.
func (h *Handle[M]) Close() error {
	h.using.Lock()
	defer h.using.Unlock()
	h.pool.mu.Lock()
	defer h.pool.mu.Unlock()
	held := h.held
	if held == nil {
		return nil
	}
	h.held = nil
	if held.holders--; held.holders > 0 {
		return nil
	}
	delete(h.pool.loaded, h.key)
	return held.model.Close()
}
