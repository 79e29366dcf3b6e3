package store

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"

	"github.com/sourcegraph/conc/iter"
)

func keyOf(signature string, input any) (key, error) {
	encoded, err := json.Marshal([]any{signature, input})
	return sha256.Sum256(encoded), err
}

// distinguish gives the distinct inputs with their keys, and the place of each input among them.
func distinguish[In any](signature string, inputs []In) (places []int, keys []key, distinct []In, err error) {
	hashes, err := iter.MapErr(inputs, func(input *In) (key, error) { return keyOf(signature, input) })
	places, placeOf := make([]int, len(inputs)), make(map[key]int, len(inputs))
	for i, hash := range hashes {
		place, seen := placeOf[hash]
		if !seen {
			place, placeOf[hash] = len(keys), len(keys)
			keys, distinct = append(keys, hash), append(distinct, inputs[i])
		}
		places[i] = place
	}
	return places, keys, distinct, err
}

// load gives the output under each key, and whether there was one.
func load[Out any](ctx context.Context, s *Store, keys []key) (outputs []Out, stored []bool, err error) {
	values, err := s.get(ctx, keys)
	if err != nil {
		return nil, nil, err
	}
	outputs, stored = make([]Out, len(keys)), make([]bool, len(keys))
	errs := make([]error, len(keys))
	iter.ForEachIdx(values, func(i int, value *[]byte) {
		if stored[i] = *value != nil; stored[i] {
			errs[i] = json.Unmarshal(*value, &outputs[i])
		}
	})
	return outputs, stored, s.explain(errors.Join(errs...))
}

// save leaves out the outputs that provisional, if it is not nil, picks.
func save[Out any](s *Store, keys []key, outputs []Out, provisional func(Out) bool) error {
	var kept []key
	var values [][]byte
	for i, output := range outputs {
		if provisional != nil && provisional(output) {
			continue
		}
		value, err := json.Marshal(output)
		if err != nil {
			return err
		}
		kept, values = append(kept, keys[i]), append(values, value)
	}
	return s.put(kept, values)
}

func pick[T any](items []T, places []int) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = items[place]
	}
	return picked
}

func unstored(stored []bool) (places []int) {
	for i := range stored {
		if !stored[i] {
			places = append(places, i)
		}
	}
	return places
}
