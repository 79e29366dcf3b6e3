package store

import "context"

// Recall gives what Remember kept for an input under a signature, or nil.
func Recall[Out any](ctx context.Context, s *Store, signature string, input any) (*Out, error) {
	k, err := keyOf(signature, input)
	if err != nil {
		return nil, err
	}
	outputs, _, err := load[*Out](ctx, s, []key{k})
	if err != nil {
		return nil, err
	}
	return outputs[0], nil
}

// Remember keeps one result that no Stage computes. The first for an input stays.
func Remember[Out any](s *Store, signature string, input any, output Out) error {
	k, err := keyOf(signature, input)
	if err != nil {
		return err
	}
	return save(s, []key{k}, []Out{output}, nil)
}
