// Package resident keeps one copy of a model in memory for as long as anything holds it.
package resident

import (
	"context"
	"io"
	"sync"
)

// A Pool holds loaded models by key. The zero value is ready.
type Pool[K comparable, M io.Closer] struct {
	// mu is held while a model loads, so that only one conversion takes memory at a time.
	mu     sync.Mutex
	loaded map[K]*entry[M]
}

type entry[M any] struct {
	model   M
	holders int
}

// A Handle holds a model from its first Use until Close, and again from the next Use.
// It is safe for concurrent use.
type Handle[K comparable, M io.Closer] struct {
	pool  *Pool[K, M]
	key   K
	load  func(context.Context) (M, error)
	using sync.RWMutex
	held  *entry[M]
}

// Handle gives a handle on the model with this key. It loads nothing yet.
func (p *Pool[K, M]) Handle(key K, load func(context.Context) (M, error)) *Handle[K, M] {
	return &Handle[K, M]{pool: p, key: key, load: load}
}

// Use calls work with the model, which stays loaded at least until work returns.
func (h *Handle[K, M]) Use(ctx context.Context, work func(M) error) error {
	h.using.RLock()
	defer h.using.RUnlock()
	model, err := h.hold(ctx)
	if err != nil {
		return err
	}
	return work(model)
}

func (h *Handle[K, M]) hold(ctx context.Context) (M, error) {
	p := h.pool
	p.mu.Lock()
	defer p.mu.Unlock()
	if h.held != nil {
		return h.held.model, nil
	}
	if p.loaded[h.key] == nil {
		model, err := h.load(ctx)
		if err != nil {
			return model, err
		}
		if p.loaded == nil {
			p.loaded = map[K]*entry[M]{}
		}
		p.loaded[h.key] = &entry[M]{model: model}
	}
	h.held = p.loaded[h.key]
	h.held.holders++
	return h.held.model, nil
}

// Close waits for work in progress and lets go of the model. The last holder frees it.
func (h *Handle[K, M]) Close() error {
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
