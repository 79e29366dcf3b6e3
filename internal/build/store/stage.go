package store

import (
	"context"
	"crypto/sha256"
	"encoding/json"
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
	var keys []key
	var distinct []In
	places, placeOf := make([]int, len(inputs)), map[key]int{}
	for i, input := range inputs {
		encoded, err := json.Marshal([]any{stage.Signature, input})
		if err != nil {
			return nil, 0, err
		}
		hash := sha256.Sum256(encoded)
		if _, seen := placeOf[hash]; !seen {
			placeOf[hash] = len(keys)
			keys, distinct = append(keys, hash), append(distinct, input)
		}
		places[i] = placeOf[hash]
	}

	outputs, stored := make([]Out, len(keys)), make([]bool, len(keys))
	err = s.get(ctx, keys, func(i int, value []byte) error {
		stored[i] = true
		return json.Unmarshal(value, &outputs[i])
	})
	if err != nil {
		return nil, 0, err
	}
	var missing []int
	if stage.Compute != nil {
		for i := range keys {
			if !stored[i] {
				missing = append(missing, i)
			}
		}
		task.Grow(len(keys))
		task.Skip(len(keys) - len(missing))
	}

	batches := pool.New().WithMaxGoroutines(max(stage.Concurrency, 1)).WithContext(ctx).WithCancelOnError().WithFirstError()
	for _, batch := range growingBatches(missing, stage.BatchSize) {
		batches.Go(func(ctx context.Context) error {
			done, err := stage.finish(ctx, s, pick(keys, batch), pick(distinct, batch))
			for i, output := range done {
				outputs[batch[i]] = output
			}
			task.Add(len(done))
			return err
		})
	}
	if err := batches.Wait(); err != nil {
		return nil, 0, err
	}
	return pick(outputs, places), len(missing), nil
}

// growingBatches starts small, so that a slow model soon shows its rate and has work in the store.
func growingBatches(items []int, limit int) [][]int {
	var batches [][]int
	for size := 128; len(items) > 0; {
		n := min(size, max(limit, 1), len(items))
		batches, items, size = append(batches, items[:n]), items[n:], 2*n
	}
	return batches
}

// finish computes one batch and stores it.
func (stage Stage[In, Out]) finish(ctx context.Context, s *Store, keys []key, inputs []In) ([]Out, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	outputs, err := stage.Compute(ctx, inputs)
	if err != nil {
		return nil, err
	}
	if len(outputs) != len(inputs) {
		return nil, fmt.Errorf("%s gave %d results for %d inputs", stage.Signature, len(outputs), len(inputs))
	}
	var kept []key
	var values [][]byte
	for i, output := range outputs {
		if stage.Provisional != nil && stage.Provisional(output) {
			continue
		}
		value, err := json.Marshal(output)
		if err != nil {
			return nil, err
		}
		kept, values = append(kept, keys[i]), append(values, value)
	}
	return outputs, s.put(kept, values)
}

func pick[T any](items []T, places []int) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = items[place]
	}
	return picked
}
