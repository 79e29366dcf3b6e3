package folder

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
)

// Staging is where a build writes the files that Publish then moves into the folder, so that a
// full disk or a kill leaves the last good ones. It is laid out as the folder is.
func (c *Claim) Staging() string { return filepath.Join(c.dir, stateDir, "staging") }

// Scratch is for files that last as long as the claim.
func (c *Claim) Scratch() string { return filepath.Join(c.dir, stateDir, "scratch") }

// Publish moves the staged files into place. Its caller holds corrections.Lock.
// The manifest is staged last and moves last, so that the next claim finishes what a kill cut short.
func (c *Claim) Publish() error {
	err := fs.WalkDir(os.DirFS(c.Staging()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == output.ManifestFile {
			return err
		}
		return atomicfile.Move(c.Staging(), c.dir, name)
	})
	if err == nil {
		err = atomicfile.Move(c.Staging(), c.dir, output.ManifestFile)
	}
	if err != nil {
		return fmt.Errorf("cannot put the new files in %s: %w; build again to finish", c.dir, err)
	}
	return nil
}

func (c *Claim) staged() bool {
	_, err := os.Stat(filepath.Join(c.Staging(), output.ManifestFile))
	return err == nil
}

// recover finishes or clears away what an earlier build left.
func (c *Claim) recover(ctx context.Context) error {
	if c.staged() {
		unlock, err := corrections.Lock(ctx, c.dir)
		if err != nil {
			return err
		}
		if err := errors.Join(c.Publish(), unlock()); err != nil {
			return err
		}
	}
	return c.clear()
}

// clear gives back the disk that unfinished files take.
func (c *Claim) clear() error {
	if c.staged() {
		return os.RemoveAll(c.Scratch())
	}
	return errors.Join(os.RemoveAll(c.Staging()), os.RemoveAll(c.Scratch()))
}
