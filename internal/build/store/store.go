// Package store keeps finished work in SQLite, under a hash of all that made it.
package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // The driver.
)

// version is kept in SQLite's user_version.
const version = 1

// With these settings a commit outlives the process and waits for no disk. A power cut
// may undo the last few, but leaves the file sound.
const settings = "_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_pragma=synchronous(NORMAL)"

// A Store is safe for concurrent use.
type Store struct {
	path string
	db   *sql.DB
}

type key = [sha256.Size]byte

// Open opens the store at path, and makes it if there is none.
func Open(path string) (*Store, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: settings}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	s := &Store{path: path, db: db}
	if err := s.prepare(); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

func (s *Store) prepare() error {
	var found int
	if err := s.db.QueryRow("PRAGMA user_version").Scan(&found); err != nil {
		return s.unreadable(err)
	}
	if found > version {
		return fmt.Errorf("%s has format %d, but this program knows only %d: upgrade xinfotabs", s.path, found, version)
	}
	if found == version {
		return nil
	}
	// Rows are appended in order and only the small index is scattered, which keeps commits short.
	_, err := s.db.Exec(fmt.Sprintf(`BEGIN;
		CREATE TABLE results (key BLOB NOT NULL UNIQUE, value TEXT NOT NULL);
		PRAGMA user_version = %d;
		COMMIT`, version))
	return s.unwritable(err)
}

// Close ends the use of the store.
func (s *Store) Close() error { return s.db.Close() }

// get calls found with the index and value of each key that the store has.
func (s *Store) get(ctx context.Context, keys []key, found func(i int, value []byte) error) error {
	return s.unreadable(s.each(ctx, "SELECT value FROM results WHERE key = ?", len(keys), func(query *sql.Stmt, i int) error {
		var value []byte
		switch err := query.QueryRow(keys[i][:]).Scan(&value); {
		case errors.Is(err, sql.ErrNoRows):
			return nil
		case err != nil:
			return err
		}
		return found(i, value)
	}))
}

// put keeps all of the values or none. It takes no context, so that an interrupt loses nothing finished.
func (s *Store) put(keys []key, values [][]byte) error {
	return s.unwritable(s.each(context.Background(), "INSERT OR IGNORE INTO results VALUES (?, ?)", len(keys), func(insert *sql.Stmt, i int) error {
		_, err := insert.Exec(keys[i][:], string(values[i]))
		return err
	}))
}

// each runs a statement n times in one transaction.
func (s *Store) each(ctx context.Context, statement string, n int, run func(*sql.Stmt, int) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	prepared, err := tx.Prepare(statement)
	if err != nil {
		return err
	}
	defer func() { _ = prepared.Close() }()
	for i := range n {
		if err := errors.Join(ctx.Err(), run(prepared, i)); err != nil {
			return err
		}
	}
	return tx.Commit()
}

func (s *Store) unreadable(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("cannot read %s: %w; if it is damaged, delete it, and the next build will compute everything again", s.path, err)
}

func (s *Store) unwritable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w; check the disk's free space and permissions, then build again", s.path, err)
}
