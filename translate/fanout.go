package translate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/sourcegraph/conc/pool"
)

// A Batch is a finished call to a Backend: distinct requests, and the result of each.
type Batch struct {
	Requests []Request
	Results  []Result
	// Answered is how many of the caller's requests this answers, duplicates counted.
	Answered int
}

// All translates any number of requests, and gives their results in the same order. It sends
// each distinct request once, in batches as large and as many at a time as the backend's Info
// allows. A text that failed alone has its result's Err set. With an error, there are no results.
//
// Each batch goes to finished, if that is not nil, as soon as it is done: one at a time, in any
// order, and even when another batch has failed or ctx has ended, so that no finished work is
// lost. The first error, from the backend or from finished, lets no more batches start. Those in
// flight run on, as they may be paid for.
func All(ctx context.Context, backend Backend, requests []Request, finished func(Batch) error) ([]Result, error) {
	info := backend.Info()
	results := make([]Result, len(requests))
	var handing sync.Mutex
	open, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	calls := pool.New().WithMaxGoroutines(max(info.Concurrency, 1))
	for chunk := range slices.Chunk(placesOfEach(requests), max(info.BatchSize, 1)) {
		calls.Go(func() {
			if open.Err() != nil {
				return
			}
			batch, err := call(ctx, backend, requests, chunk, results)
			if err != nil {
				stop(err)
			}
			if finished == nil || len(batch.Requests) == 0 {
				return
			}
			handing.Lock()
			defer handing.Unlock()
			if err := finished(batch); err != nil {
				stop(err)
			}
		})
	}
	calls.Wait()
	if err := context.Cause(open); err != nil {
		return nil, err
	}
	return results, nil
}

// call sends the requests at some places, and puts their results at the same. It gives the
// finished part of the batch, even with an error.
func call(ctx context.Context, backend Backend, requests []Request, places [][]int, results []Result) (Batch, error) {
	sent := make([]Request, len(places))
	for i, same := range places {
		sent[i] = requests[same[0]]
	}
	got, err := backend.Translate(ctx, sent)
	if len(got) != len(sent) {
		return Batch{}, cmp.Or(err, fmt.Errorf("%s gave %d translations for %d texts, so they cannot be matched up: check the server",
			backend.Info().Model, len(got), len(sent)))
	}
	batch := Batch{Requests: make([]Request, 0, len(sent)), Results: make([]Result, 0, len(sent))}
	for i, result := range got {
		for _, place := range places[i] {
			results[place] = result
		}
		if !errors.Is(result.Err, ErrUnfinished) {
			batch.Requests, batch.Results = append(batch.Requests, sent[i]), append(batch.Results, result)
			batch.Answered += len(places[i])
		}
	}
	return batch, err
}
