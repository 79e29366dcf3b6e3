// Package fetch makes a folder, a file, an archive or an https URL into files that can be read.
package fetch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"xinfotabs/internal/archive"
)

// The limits of a download, and of what an archive unpacks to. docs/reference/inputs.md states them.
const (
	maxBytes   = 2 << 30
	maxEntries = 500_000
	maxDepth   = 32
)

// A Local is an input on this machine.
type Local struct {
	// Path is a file or a folder.
	Path string
	// name is what the user knows root by.
	name, root string
	temp       string
	links      []string
}

// Open downloads and unpacks what needs it, into a temporary folder that Close removes.
func Open(ctx context.Context, input string) (*Local, error) {
	local := &Local{Path: input}
	remote := strings.Contains(input, "://")
	if info, err := os.Stat(input); err == nil && (info.IsDir() || !archive.Is(input)) || err != nil && !remote {
		return local, nil
	}
	var err error
	if local.temp, err = os.MkdirTemp("", "xinfotabs-input-"); err != nil {
		return nil, fmt.Errorf("no room to unpack the dataset: %w; set TMPDIR to a folder that you can write to", err)
	}
	if remote {
		err = local.download(ctx, input)
	}
	if err == nil && archive.Is(local.Path) {
		err = local.unpack(ctx)
	}
	if err != nil {
		local.Close()
		return nil, local.Explain(err)
	}
	return local, nil
}

// unpack goes on into a folder that holds all else, as in GitHub's archives.
func (l *Local) unpack(ctx context.Context) (err error) {
	dir := filepath.Join(l.temp, "unpacked")
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	if l.links, err = archive.Unpack(ctx, l.Path, dir, archive.Limits{Bytes: maxBytes, Entries: maxEntries, Depth: maxDepth}); err != nil {
		return err
	}
	if l.name == "" {
		l.name = l.Path
	}
	for l.root, l.Path = dir, dir; ; {
		entries, err := os.ReadDir(l.Path)
		if err != nil || len(entries) != 1 {
			return err
		}
		if l.Path = filepath.Join(l.Path, entries[0].Name()); !entries[0].IsDir() {
			return nil
		}
	}
}

// Explain makes an error about the files speak of the archive or URL that they came from.
func (l *Local) Explain(err error) error {
	if err == nil || l.root == "" {
		return err
	}
	text := strings.ReplaceAll(err.Error(), l.root, l.name)
	if len(l.links) > 0 {
		text += fmt.Sprintf("\nlinks in the archive, such as %q, were left out: if the dataset needs them, pack the files themselves", l.links[0])
	}
	return explained{text, err}
}

type explained struct {
	text string
	err  error
}

func (e explained) Error() string { return e.text }
func (e explained) Unwrap() error { return e.err }

// Close removes what was downloaded or unpacked.
func (l *Local) Close() {
	if l.temp != "" {
		_ = os.RemoveAll(l.temp) // The system clears its temporary folder too.
	}
}
