package store

import (
	"context"
	"fmt"

	"github.com/sourcegraph/conc/pool"

	"xinfotabs/internal/progress"
)

// A Stage is a function from a batch of inputs to their results. Both must survive JSON.
type Stage[In, Out any] struct {
	// Signature covers all that decides a result besides its input.
	Signature string
	// Compute gives a result for each input, in order. It never touches the store. If it
	// is nil, the stage only looks up earlier results, and leaves the rest zero.
	Compute func(ctx context.Context, batch []In) ([]Out, error)
	// Provisional, if set, picks out results that the next run should compute again.
	Provisional func(Out) bool
	// BatchSize is the most inputs in a batch, and Concurrency the most batches at once.
	BatchSize, Concurrency int
}

// Run gives the result of each input, and how many it had to compute. It computes each
// distinct input that the store lacks, and stores each batch as soon as that is done.
func (stage Stage[In, Out]) Run(ctx context.Context, s *Store, inputs []In, task *progress.Task) (results []Out, computed int, err error) {
	places, keys, distinct, err := distinguish(stage.Signature, inputs)
	if err != nil {
		return nil, 0, err
	}
	outputs, stored, err := load[Out](ctx, s, keys)
	if err != nil {
		return nil, 0, err
	}
	var missing []int
	if stage.Compute != nil {
		missing = unstored(stored)
		task.Grow(len(keys))
		task.Skip(len(keys) - len(missing))
	}

	// After an error no batch starts, but those in flight run on, as they may be paid for.
	open, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	batches := pool.New().WithMaxGoroutines(max(stage.Concurrency, 1))
	for _, batch := range stage.batches(missing, s != nil) {
		batches.Go(func() {
			if open.Err() != nil {
				return
			}
			done, err := stage.finish(ctx, s, pick(keys, batch), pick(distinct, batch))
			for i, output := range done {
				outputs[batch[i]] = output
			}
			if task.Add(len(done)); err != nil {
				stop(err)
			}
		})
	}
	if batches.Wait(); open.Err() != nil {
		return nil, 0, context.Cause(open)
	}
	return pick(outputs, places), len(missing), nil
}

// onCluster is a Concurrency that only workers are given.
const onCluster = 200

// batches start small, so that a slow model soon shows its rate and has work in the store. On a
// cluster they are equal, so that a run after a kill is cut the same way and finds its tasks.
// With no store they are halves, so that one is under way while the other is down to its last repairs.
func (stage Stage[In, Out]) batches(items []int, stored bool) (batches [][]int) {
	size := 128
	if stage.Concurrency >= onCluster {
		size = stage.BatchSize
	} else if !stored {
		size = max(size, (len(items)+1)/2)
	}
	for len(items) > 0 {
		n := max(min(size, stage.BatchSize, len(items)), 1)
		batches, items, size = append(batches, items[:n]), items[n:], 2*n
	}
	return batches
}

// finish computes one batch and stores it.
func (stage Stage[In, Out]) finish(ctx context.Context, s *Store, keys []key, inputs []In) ([]Out, error) {
	outputs, err := stage.Compute(ctx, inputs)
	if err != nil {
		return nil, err
	}
	if len(outputs) != len(inputs) {
		return nil, fmt.Errorf("%s gave %d results for %d inputs", stage.Signature, len(outputs), len(inputs))
	}
	return outputs, save(s, keys, outputs, stage.Provisional)
}
