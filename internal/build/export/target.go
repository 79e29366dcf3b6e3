package export

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/progress"
)

// A target is one export in a folder that may hold others, and files of the user's.
type target struct {
	dir, name string
	oneFile   bool
	entry
}

// WriteFiles puts files in a folder, in place of those that an earlier call with this name put there. It refuses to replace any other.
func WriteFiles(ctx context.Context, dir, name string, files dataset.Files) error {
	var silent *progress.Display
	_, err := target{dir: dir, name: name}.write(ctx, silent.Start(name, 0, ""), func(s *stage) error { return s.add(ctx, files) })
	return err
}

// CheckFiles gives WriteFiles' refusal, if any, and changes nothing. Only the files' names count.
func CheckFiles(dir, name string, files dataset.Files) error {
	book, err := readLedger(dir)
	if err != nil {
		return err
	}
	claims, err := target{dir: dir, name: name}.claim(book.Exports[name])
	if err != nil {
		return err
	}
	return claims.add(slices.Sorted(maps.Keys(files)))
}

// write replaces the earlier export of the same name with what fill adds, and counts the files. It makes
// them all aside first, so a format's refusal of one leaves the folder as it was.
func (t target) write(ctx context.Context, task *progress.Task, fill func(*stage) error) (int, error) {
	book, err := readLedger(t.dir)
	if err != nil {
		return 0, err
	}
	s := &stage{task: task, sums: map[string][]string{}}
	if s.claims, err = t.claim(book.Exports[t.name]); err != nil {
		return 0, err
	}
	made := missingFolders(t.dir)
	if err := os.MkdirAll(t.dir, 0o777); err != nil {
		return 0, err
	}
	atomicfile.Sweep(t.dir)
	if s.dir, err = atomicfile.Stage(t.dir); err != nil {
		return 0, fmt.Errorf("cannot export to %s: %w", t.dir, err)
	}
	defer func() {
		_ = os.RemoveAll(s.dir)
		for _, dir := range made {
			_ = os.Remove(dir) // It is empty only if nothing was exported.
		}
	}()
	if err := fill(s); err != nil {
		return 0, err
	}
	t.Files = s.sums
	return len(t.Files), t.placeAll(s.dir, book)
}

// missingFolders gives dir and those above it, as far as they are not there.
func missingFolders(dir string) (missing []string) {
	for dir = filepath.Clean(dir); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, dir)
	}
	return missing
}

func (t target) placeAll(staging string, book ledger) error {
	// Until every file is in place the ledger knows both versions, so that a killed export can be run again.
	book.Exports[t.name] = t.with(book.Exports[t.name])
	if err := book.write(t.dir); err != nil {
		return err
	}
	for name := range book.Exports[t.name].Files {
		if t.Files[name] != nil {
			continue
		}
		if err := os.Remove(filepath.Join(t.dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := atomicfile.Move(staging, t.dir, slices.Sorted(maps.Keys(t.Files))...); err != nil {
		return err
	}
	book.Exports[t.name] = t.entry
	return book.write(t.dir)
}
