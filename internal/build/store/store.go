// Package store keeps finished work in SQLite, under a hash of all that made it.
package store

import (
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
)

// version is kept in SQLite's user_version.
const version = 1

// With these settings a commit outlives the process and waits for no disk. A power cut
// may undo the last few, but leaves the file sound.
const settings = "_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_pragma=synchronous(NORMAL)&_pragma=temp_store(MEMORY)"

// A Store is safe for concurrent use. A nil one keeps nothing.
//
// Results go first into the table fresh, which has no index, and move into the indexed one many at
// a time and in order. Hashes scatter, so each result put straight into an index would cost a page.
type Store struct {
	path string
	db   *sql.DB

	mu sync.Mutex
	// fresh mirrors that table.
	fresh      map[key][]byte
	freshBytes int
}

// mostFreshBytes bounds the mirror, with entryBytes for each key and its place in the map.
const mostFreshBytes, entryBytes = 32 << 20, 100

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
		return s.explain(err)
	}
	if found > version {
		return fmt.Errorf("%s has format %d, but this program knows only %d: upgrade xinfotabs", s.path, found, version)
	}
	_, err := s.db.Exec(fmt.Sprintf(`BEGIN;
		CREATE TABLE IF NOT EXISTS results (key BLOB NOT NULL UNIQUE, value TEXT NOT NULL);
		CREATE TABLE IF NOT EXISTS fresh (key BLOB NOT NULL, value TEXT NOT NULL);
		PRAGMA user_version = %d;
		COMMIT`, version))
	if err != nil {
		return s.explain(err)
	}
	return s.index()
}

// index empties the table fresh into the indexed one.
func (s *Store) index() error {
	err := s.transact(func(tx *sql.Tx) error {
		_, err := tx.Exec("INSERT OR IGNORE INTO results SELECT * FROM fresh ORDER BY key, rowid; DELETE FROM fresh")
		return err
	})
	if err == nil {
		s.fresh, s.freshBytes = map[key][]byte{}, 0
	}
	return s.explain(err)
}

// Close ends the use of the store.
func (s *Store) Close() error {
	// What cannot be indexed now, on a full disk, is safe where it is until the next Open.
	_ = s.index()
	return s.db.Close()
}

func (s *Store) transact(do func(*sql.Tx) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	if err := do(tx); err != nil {
		return err
	}
	return tx.Commit()
}
