package perturb

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"xinfotabs/internal/build/export"
	"xinfotabs/internal/dataset/perturbed"
)

// TabPertFolder holds TabPert's files, in the output folder.
const TabPertFolder = "tabpert"

// checkOut refuses a folder of other things, such as the dataset, which would pass for the copies from then on.
func checkOut(dir string) error {
	entries, err := os.ReadDir(dir)
	if dir == "" || err != nil && !errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("--out %q is not a folder: give one", dir)
	}
	for _, entry := range entries {
		if name := entry.Name(); !perturbed.Is(dir) && name[0] != '.' && name != perturbed.EditsFile && name != TabPertFolder {
			return fmt.Errorf("%s holds files that perturb did not write, such as %s: give --out a new folder", dir, name)
		}
	}
	return nil
}

// holds tells whether a path is a folder, or lies in it.
func holds(dir, path string) bool {
	folder, _ := os.Stat(dir)
	for below := fs.FileInfo(nil); ; path += "/.." { // Not filepath.Join, which would step back over a link.
		info, err := os.Stat(path)
		if err != nil || os.SameFile(info, below) {
			return false
		} else if below = info; os.SameFile(info, folder) {
			return true
		}
	}
}

// WriteTabPert brings TabPert's files up to date with a folder.
func WriteTabPert(ctx context.Context, dir string, folder *perturbed.Folder) error {
	files, err := perturbed.Layout().Files("", folder.Dataset())
	if err == nil {
		err = export.WriteFiles(ctx, filepath.Join(dir, TabPertFolder), perturbed.Name, files)
	}
	if err != nil {
		return fmt.Errorf("the copies and their edits are saved, but TabPert's files are not up to date: %w", err)
	}
	return nil
}
