package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// An Error is a fault of the store itself, which no stage or language can go on without.
type Error struct{ error }

func (e Error) Unwrap() error { return e.error }

// explain advises deleting the store only if it is damaged, as reading fails on a full disk too.
func (s *Store) explain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if fault, ok := errors.AsType[*sqlite.Error](err); ok && !slices.Contains([]int{codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB}, fault.Code()&0xff) {
		return Error{fmt.Errorf("cannot use %s: %w; check the disk's free space and permissions, then build again", s.path, err)}
	}
	return Error{fmt.Errorf("cannot read %s: %w; if it is damaged, delete it, and the next build will compute everything again", s.path, err)}
}
