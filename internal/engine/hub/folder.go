package hub

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/engine/checkpoint"
)

// rememberFrom is the size from which a file is hashed only when its size or time changes.
const rememberFrom = 4 << 20

// isFolder says whether a model's name is a path that exists, which wins over the hub.
func isFolder(name string) bool { return exists(expandHome(name)) }

// openFolder fingerprints by content, so that a copy of a model has the same revision.
func openFolder(path string) (Model, error) {
	dir, err := filepath.Abs(expandHome(path))
	if err != nil {
		return Model{}, err
	}
	if !exists(filepath.Join(dir, configFile)) {
		return Model{}, fmt.Errorf("model %s: name the folder that holds a model's %s and weights", path, configFile)
	}
	names, err := folderFiles(dir)
	if err != nil {
		return Model{}, err
	}
	sums, err := iter.MapErr(names, func(name *string) (string, error) { return contentHash(filepath.Join(dir, *name)) })
	if err != nil {
		return Model{}, fmt.Errorf("model %s: %w; download or copy that file again", path, err)
	}
	var contents []any
	for i, name := range names {
		contents = append(contents, name, sums[i])
	}
	return Model{Name: dir, Revision: digest(contents...), Dir: dir}, nil
}

// folderFiles names the files of dir that the engine reads.
func folderFiles(dir string) ([]string, error) {
	needs, err := readNeeds(dir)
	if err != nil {
		return nil, err
	}
	weights, err := checkpoint.Files(dir)
	names := slices.DeleteFunc(slices.Concat([]string{configFile}, needs.all(), sentenceSettings),
		func(name string) bool { return !exists(filepath.Join(dir, name)) })
	return append(names, weights...), err
}

func contentHash(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	cache, err := OwnCache()
	if err != nil || info.Size() < rememberFrom {
		return hashFile(sha256.New(), path)
	}
	note := filepath.Join(cache, "sha256", digest(path, info.Size(), info.ModTime().UnixNano()))
	if sum, err := os.ReadFile(note); err == nil && len(sum) == 2*sha256.Size {
		return string(sum), nil
	}
	sum, err := hashFile(sha256.New(), path)
	if err == nil {
		_ = atomicfile.WriteBytes(note, []byte(sum)) // without it, the next run hashes again
	}
	return sum, err
}
