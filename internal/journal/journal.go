// Package journal keeps people's decisions in a JSON Lines file that only grows. Several processes
// may write to one, and it is still read after a crash, a merge or a pass through an editor.
package journal

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/textfile"
)

// A File holds entries of type E, whose first field is a version called "v".
type File[E any] struct {
	Dir, Name string
	// Version is the newest that can be read. Validate says what is wrong with an entry, such as a newer one.
	Version  int
	Validate func(*E) error
	// Add is given each entry that is read. Clear is called first if the file did more than grow.
	Add   func(*E)
	Clear func()

	// Torn numbers the lines that a crash cut short.
	Torn []int
	last snapshot
}

// A snapshot is the file as it was last read.
type snapshot struct {
	info    fs.FileInfo
	content []byte
	// wide is set if the file is in UTF-16, as PowerShell leaves one that it has joined.
	wide bool
}

// Path is where the file is, or will be.
func (f *File[E]) Path() string { return filepath.Join(f.Dir, f.Name) }

// Refresh takes in what has been written since it was last called. A missing file has no entries.
func (f *File[E]) Refresh() error {
	info, err := os.Stat(f.Path())
	if errors.Is(err, fs.ErrNotExist) {
		f.last, f.Torn = snapshot{}, nil
		f.Clear()
		return nil
	}
	if err != nil || Unchanged(f.last.info, info) {
		return err
	}
	content, err := os.ReadFile(f.Path())
	if err != nil {
		return err
	}
	wide := bytes.HasPrefix(content, []byte{0xff, 0xfe}) || bytes.HasPrefix(content, []byte{0xfe, 0xff})
	if wide {
		text, err := textfile.Decode(f.Path(), content)
		if content = []byte(text); err != nil {
			return err
		}
	}
	known := f.last.content
	if !bytes.HasPrefix(content, known) || !bytes.HasSuffix(known, []byte("\n")) {
		known = nil
	}
	entries, torn, err := f.parse(content[len(known):], 1+bytes.Count(known, []byte("\n")))
	if err != nil {
		return err
	}
	if known == nil {
		f.Torn = nil
		f.Clear()
	}
	for _, e := range entries {
		f.Add(e)
	}
	f.last, f.Torn = snapshot{info, content, wide}, append(f.Torn, torn...)
	return nil
}

// Unchanged tells whether two looks at a path found one file, with nothing written between them.
func Unchanged(before, now fs.FileInfo) bool {
	return before != nil && now != nil && os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// Append writes the entries that decide gives, and returns once they are on disk and have been
// added. decide sees every earlier entry, and nobody else writes while it runs.
// An entry that is not valid is refused with ErrRefused.
func (f *File[E]) Append(ctx context.Context, decide func() ([]*E, error)) (err error) {
	unlock, err := Lock(ctx, f.Dir, strings.TrimSuffix(f.Name, filepath.Ext(f.Name))+".lock")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	if err := f.Refresh(); err != nil {
		return err
	}
	entries, err := decide()
	if err != nil || len(entries) == 0 {
		return err
	}
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, e := range entries {
		if err := errors.Join(f.Validate(e), encoder.Encode(e)); err != nil {
			return Refuse("%w", err)
		}
	}
	if err := f.write(lines.Bytes()); err != nil {
		return fmt.Errorf("cannot save to %s: %w", f.Path(), err)
	}
	return f.Refresh()
}

func (f *File[E]) write(lines []byte) error {
	if len(f.last.content) > 0 && !bytes.HasSuffix(f.last.content, []byte("\n")) {
		end := "\n"
		if slices.Contains(f.Torn, 1+bytes.Count(f.last.content, []byte("\n"))) {
			end = seal + end
		}
		lines = append([]byte(end), lines...)
	}
	if f.last.info == nil || f.last.wide {
		return atomicfile.WriteBytes(f.Path(), slices.Concat(f.last.content, lines))
	}
	file, err := os.OpenFile(f.Path(), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(lines)
	return errors.Join(err, file.Sync(), file.Close())
}
