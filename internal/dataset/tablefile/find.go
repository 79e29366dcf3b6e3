package tablefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"xinfotabs/internal/dataset"
)

// Names lists the files in dir that have one of the extensions, in any letter case. Hidden files are left out.
func Names(dir string, extensions ...string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && name[0] != '.' && slices.Contains(extensions, strings.ToLower(path.Ext(name))) {
			names = append(names, name)
		}
	}
	return names
}

// Stem is a file's name without its folder and extension.
func Stem(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

var usualSplit = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(train|dev|val|valid|validation|test)(_\w+)?$`) })

// Find gives the folder that root is, or is in, and the files there that have one of the extensions: their paths
// in it, with slashes, by split. Each subfolder is a split, and so are the files beside them.
func Find(root string, extensions ...string) (dir string, splits map[string][]string, err error) {
	info, err := os.Stat(root)
	if err != nil {
		return "", nil, err
	}
	dir, splits = root, map[string][]string{}
	if !info.IsDir() {
		dir = filepath.Dir(root)
	}
	own := dataset.DefaultSplit
	if absolute, _ := filepath.Abs(dir); usualSplit().MatchString(filepath.Base(absolute)) {
		own = filepath.Base(absolute)
	}
	if !info.IsDir() {
		if slices.Contains(extensions, strings.ToLower(filepath.Ext(root))) {
			splits[own] = []string{filepath.Base(root)}
		}
		return dir, splits, nil
	}
	if names := Names(dir, extensions...); names != nil {
		splits[own] = names
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		folder := entry.Name()
		if folder[0] == '.' || folder == "__MACOSX" {
			continue
		}
		if err := CheckFolder(filepath.Join(dir, folder)); err != nil && entry.IsDir() && (len(splits) > 0 || usualSplit().MatchString(folder)) {
			return "", nil, err
		}
		for _, name := range Names(filepath.Join(dir, folder), extensions...) {
			splits[folder] = append(splits[folder], folder+"/"+name)
		}
	}
	return dir, splits, err
}

// CheckFolder keeps a folder that may not be read from passing for an empty one. It may be absent.
func CheckFolder(dir string) error {
	file, err := os.Open(dir)
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w; let it be read, or move it out of the dataset", err)
	}
	if err == nil {
		return file.Close()
	}
	return nil
}

// Sheets are the extensions of the files that users keep their own tables and statements in.
var Sheets = []string{".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson", ".parquet"}
