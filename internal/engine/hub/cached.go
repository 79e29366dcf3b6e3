package hub

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Cached is a model that takes room on this machine.
type Cached struct {
	Name     string // as in Model
	Revision string // of main, or else of any snapshot; "" for a folder
	Size     int64  // bytes downloaded, of all revisions
	Packed   int64  // bytes of packed weights
	Complete bool   // whether that revision, or the folder, has its weights
}

// List gives, by name, the cached models of architectures that the engine runs, and the
// folders whose weights it has packed.
func (c *Client) List() ([]Cached, error) {
	root, err := packedRoot()
	if err != nil {
		return nil, err
	}
	models := map[string]Cached{}
	for _, folder := range children(c.settings.cache) {
		rest, ok := strings.CutPrefix(folder, repoPrefix)
		r := repo{c.settings.cache, strings.ReplaceAll(rest, "--", "/")}
		commit := r.cachedCommit("main")
		if snapshots := children(r.path("snapshots")); commit == "" && len(snapshots) > 0 {
			commit = snapshots[0]
		}
		dir := r.path("snapshots", commit)
		if _, err := readNeeds(dir); ok && err == nil {
			models[r.name] = Cached{Name: r.name, Revision: commit, Size: treeSize(r.path()), Complete: isComplete(dir)}
		}
	}
	for _, folder := range children(root) {
		label, err := os.ReadFile(filepath.Join(root, folder, nameFile))
		if err != nil {
			continue
		}
		name := string(label)
		model, ok := models[name]
		if !ok {
			model = Cached{Name: name, Complete: filepath.IsAbs(name) && isComplete(name)}
		}
		model.Packed = treeSize(filepath.Join(root, folder)) - int64(len(label))
		models[name] = model
	}
	return slices.SortedFunc(maps.Values(models), func(a, b Cached) int { return strings.Compare(a.Name, b.Name) }), nil
}

// Remove deletes every revision of a model from the cache, for Python too, with its packed
// weights, and gives the bytes freed. Of a folder it deletes only the packed weights.
func (c *Client) Remove(nameOrFolder string) (freed int64, err error) {
	root, err := packedRoot()
	if err != nil {
		return 0, err
	}
	name := nameOrFolder
	var dirs []string
	if isFolder(name) || !isHubName(name) {
		if name, err = filepath.Abs(expandHome(name)); err != nil {
			return 0, err
		}
	} else {
		dirs = append(dirs, repo{c.settings.cache, name}.path())
	}
	dirs = append(dirs, filepath.Join(root, packedFolder(name)))
	if !slices.ContainsFunc(dirs, exists) {
		return 0, fmt.Errorf("model %s is not in the cache; `xinfotabs models` lists those that are", nameOrFolder)
	}
	for _, dir := range dirs {
		freed += treeSize(dir)
		err = errors.Join(err, os.RemoveAll(dir))
	}
	return freed, err
}

func isComplete(dir string) bool {
	names, err := folderFiles(dir)
	return err == nil && !slices.ContainsFunc(names, func(name string) bool { return !exists(filepath.Join(dir, name)) })
}

// children names what a folder holds. A cache that was never made holds nothing.
func children(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// treeSize leaves links out, as their blobs are counted.
func treeSize(dir string) (size int64) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			size += fileSize(path)
		}
		return nil
	})
	return size
}
