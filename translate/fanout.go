package translate

import (
	"context"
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
// allows.
//
// Each batch goes to finished, if that is not nil, as soon as it is done: one at a time, in any
// order, and even when another batch has failed or ctx has ended, so that no finished work is
// lost. The first error, from the backend or from finished, stops the rest.
func All(ctx context.Context, backend Backend, requests []Request, finished func(Batch) error) ([]Result, error) {
	places := make(map[requestKey][]int, len(requests))
	var distinct []Request
	for i, request := range requests {
		key := request.key()
		if places[key] == nil {
			distinct = append(distinct, request)
		}
		places[key] = append(places[key], i)
	}

	info := backend.Info()
	results := make([]Result, len(requests))
	var handing sync.Mutex
	calls := pool.New().WithMaxGoroutines(max(info.Concurrency, 1)).WithContext(ctx).WithCancelOnError().WithFirstError()
	for chunk := range slices.Chunk(distinct, max(info.BatchSize, 1)) {
		calls.Go(func(ctx context.Context) error {
			batch, err := call(ctx, backend, chunk)
			if err != nil {
				return err
			}
			for i, request := range chunk {
				for _, place := range places[request.key()] {
					results[place] = batch.Results[i]
					batch.Answered++
				}
			}
			if finished == nil {
				return nil
			}
			handing.Lock()
			defer handing.Unlock()
			return finished(batch)
		})
	}
	if err := calls.Wait(); err != nil {
		return nil, err
	}
	return results, nil
}

// A requestKey is a Request in a form that can be compared.
type requestKey struct {
	text, prefix, terms string
	search              Search
}

func (r Request) key() requestKey {
	return requestKey{r.Text, r.Prefix, fmt.Sprintf("%q", r.Terms), r.Search}
}

func call(ctx context.Context, backend Backend, requests []Request) (Batch, error) {
	if err := ctx.Err(); err != nil {
		return Batch{}, err
	}
	results, err := backend.Translate(ctx, requests)
	if err != nil {
		return Batch{}, err
	}
	if len(results) != len(requests) {
		return Batch{}, fmt.Errorf("%s gave %d translations for %d texts, so they cannot be matched up: check the server",
			backend.Info().Model, len(results), len(requests))
	}
	return Batch{Requests: requests, Results: results}, nil
}
