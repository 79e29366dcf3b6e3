package own

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/archive"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/records"
)

// The limits of a folder's data files together.
const (
	maxFiles = 200_000
	maxBytes = 4 << 30
)

// dataFiles gives the names of the files to read inside a folder, and of those that may hold data in a form that is not read.
func dataFiles(input string) (dir string, names, unread []string, err error) {
	if info, err := os.Stat(input); err != nil || !info.IsDir() {
		if page := slices.Contains([]string{".html", ".htm", ".xml"}, strings.ToLower(filepath.Ext(input))); page {
			return "", nil, nil, err
		}
		return filepath.Dir(input), []string{filepath.Base(input)}, nil, err
	}
	var size int64
	err = archive.Walk(input, func(entry archive.Entry) error {
		if isBookkeeping(path.Base(entry.Name)) || !records.Supported(entry.Name) && !mayHoldData(entry.Name) || isOutput(input, path.Dir(entry.Name)) {
			return nil
		}
		if !records.Supported(entry.Name) {
			unread = append(unread, entry.Name)
			return nil
		}
		if names, size = append(names, entry.Name), size+entry.Size; len(names) > maxFiles || size > maxBytes {
			return fmt.Errorf("%s has more than the limit of %d data files or 4 GiB: give a part of it", input, maxFiles)
		}
		return nil
	})
	return input, names, unread, err
}

func mayHoldData(file string) bool {
	others := []string{".txt", ".tab", ".xls", ".xlsm", ".ods", ".numbers", ".html", ".htm", ".xml", ".arrow", ".feather"}
	return archive.Is(file) || slices.Contains(others, strings.ToLower(path.Ext(file))) &&
		records.Find([]string{tablefile.Stem(file)}, "readme|license|licence|requirements") < 0
}

// isOutput tells whether a build or an export wrote a subfolder of the dataset, or one above it.
func isOutput(root, dir string) bool {
	for ; dir != "."; dir = path.Dir(dir) {
		for _, mark := range []string{".xinfotabs", ".xinfotabs-export"} {
			if _, err := os.Stat(filepath.Join(root, dir, mark)); err == nil {
				return true
			}
		}
	}
	return false
}

// isBookkeeping knows the files that the datasets library, Excel and we leave beside data.
func isBookkeeping(name string) bool {
	return strings.HasPrefix(name, "~$") ||
		slices.Contains([]string{"dataset_info.json", "dataset_infos.json", "dataset_dict.json", "state.json", "manifest.json", "corrections.jsonl"}, name)
}
