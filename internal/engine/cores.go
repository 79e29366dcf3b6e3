package engine

import (
	"context"
	"runtime"
	"sync/atomic"

	"github.com/sourcegraph/conc/pool"
)

// cores holds a place for each busy core. All calls share it: two batches that took turns on one
// core would only push each other out of its cache.
var cores = make(chan struct{}, runtime.GOMAXPROCS(0))

// share has each core that comes free run work, which takes the numbers below n from next, in
// order, until none is left.
func share(ctx context.Context, n int, work func(next func() (int, bool)) error) error {
	var taken atomic.Int64
	waiting, stopWaiting := context.WithCancel(ctx)
	defer stopWaiting()
	next := func() (int, bool) {
		i := int(taken.Add(1)) - 1
		if i >= n-1 {
			stopWaiting()
		}
		return i, i < n
	}
	workers := pool.New().WithErrors().WithFirstError()
	for range min(n, cap(cores)) {
		workers.Go(func() error {
			select {
			case cores <- struct{}{}:
				defer func() { <-cores }()
				return work(next)
			case <-waiting.Done():
				return ctx.Err()
			}
		})
	}
	return workers.Wait()
}
