package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
)

// keysAQuery keeps the driver's cost for each query small beside SQLite's own.
const keysAQuery = 64

// get gives the value of each key, or nil. The keys are distinct.
func (s *Store) get(ctx context.Context, keys []key) ([][]byte, error) {
	values := make([][]byte, len(keys))
	if s == nil {
		return values, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	var sought []int
	for i, k := range keys {
		if values[i] = s.fresh[k]; values[i] == nil {
			sought = append(sought, i)
		}
	}
	slices.SortFunc(sought, func(a, b int) int { return bytes.Compare(keys[a][:], keys[b][:]) })
	return values, s.explain(s.transact(func(tx *sql.Tx) error {
		for places := range slices.Chunk(sought, keysAQuery) {
			if err := errors.Join(ctx.Err(), lookUp(tx, keys, places, values)); err != nil {
				return err
			}
		}
		return nil
	}))
}

func lookUp(tx *sql.Tx, keys []key, places []int, values [][]byte) error {
	asked := make([]any, len(places))
	for n, i := range places {
		asked[n] = keys[i][:]
	}
	rows, err := tx.Query("SELECT key, value FROM results WHERE key IN (?"+strings.Repeat(",?", len(places)-1)+")", asked...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		var found, value []byte
		if err := rows.Scan(&found, &value); err != nil {
			return err
		}
		values[places[slices.IndexFunc(places, func(i int) bool { return keys[i] == key(found) })]] = value
	}
	return rows.Err()
}

// put keeps all of the values or none. It takes no context, so that an interrupt loses nothing finished.
func (s *Store) put(keys []key, values [][]byte) error {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.transact(func(tx *sql.Tx) error {
		insert, err := tx.Prepare("INSERT INTO fresh VALUES (?, ?)")
		for i := 0; i < len(keys) && err == nil; i++ {
			_, err = insert.Exec(keys[i][:], string(values[i]))
		}
		return err
	})
	if err != nil {
		return s.explain(err)
	}
	for i, k := range keys {
		if s.fresh[k] == nil {
			s.fresh[k] = values[i]
		}
		s.freshBytes += entryBytes + len(values[i])
	}
	if s.freshBytes > mostFreshBytes {
		return s.index()
	}
	return nil
}
