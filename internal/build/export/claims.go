package export

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"xinfotabs/internal/build/output"
)

// claims holds the names in a folder that an export may write to. It is safe for concurrent use.
type claims struct {
	dir     string
	earlier entry
	mutex   sync.Mutex
	// folded has each name under its lower case.
	folded map[string]string
}

// claim starts with the files of the earlier export, which will be replaced or removed.
func (t target) claim(earlier entry) (*claims, error) {
	for _, tag := range earlier.Languages {
		if !t.oneFile && !slices.Contains(t.Languages, tag) {
			return nil, fmt.Errorf("%s has an earlier export of %s, which would be left out of step: add it to --to, or give --out a new folder", t.dir, tag)
		}
	}
	if _, err := os.Stat(filepath.Join(t.dir, output.ManifestFile)); err == nil && !t.oneFile && earlier.Files[output.ManifestFile] == nil {
		return nil, fmt.Errorf("%s holds files that no export wrote, such as manifest.json: give --out a new folder", t.dir)
	}
	c := &claims{dir: t.dir, earlier: earlier, folded: map[string]string{}}
	return c, c.add(slices.Sorted(maps.Keys(earlier.Files)))
}

func (c *claims) add(names []string) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, name := range names {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("the file %q would lie outside %s: rename the table or split that it is named after", name, c.dir)
		}
		twin, seen := c.folded[strings.ToLower(name)]
		if seen && twin == name {
			continue
		} else if seen && runtime.GOOS != "linux" {
			return fmt.Errorf("%s and %s would be one file on this system: rename one of their tables", twin, name)
		}
		c.folded[strings.ToLower(name)] = name
		if err := c.checkFree(name); err != nil {
			return err
		}
	}
	return nil
}

// checkFree refuses a file that is not as the earlier export left it.
func (c *claims) checkFree(name string) error {
	path := filepath.Join(c.dir, name)
	sum, err := sumOf(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return fmt.Errorf("cannot export to %s: %w; give --out a new folder", c.dir, err)
	case c.earlier.Files[name] == nil:
		return fmt.Errorf("%s is there already, and no export in this format wrote it: move it, or give another --out", path)
	case !slices.Contains(c.earlier.Files[name], sum):
		return fmt.Errorf("%s was edited after it was exported: move it, or give another --out", path)
	}
	return nil
}
