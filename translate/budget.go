package translate

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"
)

// A Unit is what a provider bills by.
type Unit string

// The units.
const (
	Characters Unit = "characters"
	Tokens     Unit = "tokens"
)

// Usage is what servers have billed, or may have.
type Usage struct {
	Characters int64 `json:"characters,omitempty"`
	Tokens     int64 `json:"tokens,omitempty"`
}

// Plus gives the sum of two usages.
func (u Usage) Plus(other Usage) Usage {
	return Usage{u.Characters + other.Characters, u.Tokens + other.Tokens}
}

// String is like "1,200 characters and 40 tokens", and is empty for no usage.
func (u Usage) String() string {
	var parts []string
	if u.Characters > 0 {
		parts = append(parts, humanize.Comma(u.Characters)+" "+string(Characters))
	}
	if u.Tokens > 0 {
		parts = append(parts, humanize.Comma(u.Tokens)+" "+string(Tokens))
	}
	return strings.Join(parts, " and ")
}

// A Budget caps the sum of the characters and tokens on its Meters. It is safe for concurrent use.
// The zero Budget counts, and has no limit.
type Budget struct {
	limit int64

	mu   sync.Mutex
	used Usage
	// held is the most that the calls in flight can cost. settled is closed when one of them ends.
	held    int64
	settled chan struct{}
}

// NewBudget takes 0 for no limit.
func NewBudget(limit int64) *Budget { return &Budget{limit: limit} }

// Usage is the sum over the budget's Meters.
func (b *Budget) Usage() Usage {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.used
}

// hold sets an amount aside. It waits for calls in flight, which may cost less than they hold,
// and so no reply is on its way when it refuses.
func (b *Budget) hold(ctx context.Context, most int64) error {
	for {
		b.mu.Lock()
		if b.settled == nil {
			b.settled = make(chan struct{})
		}
		left, held, settled := b.limit-b.used.Characters-b.used.Tokens, b.held, b.settled
		fits := b.limit == 0 || held+most <= left
		if fits {
			b.held += most
		}
		b.mu.Unlock()
		switch {
		case fits:
			return nil
		case held == 0:
			return fmt.Errorf("%w: %d of %d are left, and the next text may cost %d", ErrBudget, max(left, 0), b.limit, most)
		}
		select {
		case <-settled:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// A Meter counts what one backend costs. A backend passes each attempt through it, retries too,
// which a wrapper around the backend would not see. A nil Meter counts nothing and allows all.
// Get any other from a Budget.
type Meter struct {
	budget *Budget
	used   Usage
}

// NewMeter gives a Meter that draws on the budget.
func (b *Budget) NewMeter() *Meter { return &Meter{budget: b} }

// Usage is what has passed through the Meter.
func (m *Meter) Usage() Usage {
	if m == nil {
		return Usage{}
	}
	m.budget.mu.Lock()
	defer m.budget.mu.Unlock()
	return m.used
}

// Spend makes a call if the budget covers the most that it can cost, and otherwise gives ErrBudget.
func (m *Meter) Spend(ctx context.Context, unit Unit, most int64, call func() (cost int64)) error {
	if m == nil {
		call()
		return nil
	}
	b := m.budget
	if err := b.hold(ctx, most); err != nil {
		return err
	}
	cost := Usage{Characters: call()}
	if unit == Tokens {
		cost = Usage{Tokens: cost.Characters}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.held, b.used, m.used = b.held-most, b.used.Plus(cost), m.used.Plus(cost)
	close(b.settled)
	b.settled = make(chan struct{})
	return nil
}
