// Package infotabs reads a dataset in the layout that InfoTabS (Gupta et al., 2020) is published in.
package infotabs

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
)

// A Folder is a dataset whose splits have been found but not read.
type Folder struct {
	dir   string
	files map[string]string
}

// Open finds the splits in a dataset's folder.
func Open(dir string) (*Folder, error) {
	entries, err := os.ReadDir(filepath.Join(dir, "maindata"))
	if err != nil {
		return nil, fmt.Errorf("%s is not a dataset: %w; give the folder that holds maindata/ and tables/", dir, err)
	}
	folder := &Folder{dir: dir, files: map[string]string{}}
	for _, entry := range entries {
		stem, isTSV := strings.CutSuffix(entry.Name(), ".tsv")
		if !isTSV || strings.HasPrefix(stem, ".") {
			continue
		}
		name, path := strings.TrimPrefix(stem, "infotabs_"), filepath.Join(dir, "maindata", entry.Name())
		if other, taken := folder.files[name]; taken {
			return nil, fmt.Errorf("%s and %s are both the split %q: rename one", other, path, name)
		}
		folder.files[name] = path
	}
	if len(folder.files) == 0 {
		return nil, fmt.Errorf("%s has no split: add a file such as maindata/infotabs_dev.tsv", dir)
	}
	return folder, nil
}

// Splits names the folder's splits.
func (f *Folder) Splits() []string {
	return slices.SortedFunc(maps.Keys(f.files), dataset.CompareSplits)
}

// Read reads the named splits, and the tables that their examples name.
func (f *Folder) Read(splits []string) (dataset.Dataset, error) {
	categories, err := readCategories(filepath.Join(f.dir, "tables", "table_categories.tsv"))
	if err != nil {
		return dataset.Dataset{}, err
	}
	data := dataset.Dataset{Tables: map[string]dataset.Table{}}
	for _, name := range slices.Compact(slices.SortedFunc(slices.Values(splits), dataset.CompareSplits)) {
		path, found := f.files[name]
		if !found {
			return dataset.Dataset{}, fmt.Errorf("%s has no split %q: choose from %s", f.dir, name, strings.Join(f.Splits(), ", "))
		}
		split, lines, err := readSplit(path, name)
		if err != nil {
			return dataset.Dataset{}, err
		}
		for i, example := range split.Examples {
			if _, read := data.Tables[example.TableID]; read {
				continue
			}
			table, err := f.table(example.TableID, fmt.Sprintf("%s, line %d", path, lines[i]))
			if err != nil {
				return dataset.Dataset{}, err
			}
			table.Category = categories[table.ID]
			data.Tables[table.ID] = table
		}
		data.Splits = append(data.Splits, split)
	}
	return data, nil
}

// ReadSplit reads one split's file.
func ReadSplit(path, name string) (dataset.Split, error) {
	split, _, err := readSplit(path, name)
	return split, err
}

// readSplit also gives the line of each example.
func readSplit(path, name string) (dataset.Split, []int, error) {
	file, err := readTSV(path, dataset.TableColumn, dataset.HypothesisColumn, dataset.LabelColumn)
	if err == nil && len(file.records) == 0 {
		err = fmt.Errorf("%s has no examples: add some, or leave the split out with --split", path)
	}
	if err != nil {
		return dataset.Split{}, nil, err
	}
	return dataset.NewSplit(name, file.columns, file.records), file.lines, nil
}

// tableID keeps an id usable as a file's name, and apart from the colons in segments' ids.
var tableID = regexp.MustCompile(`^[^/\\:]+$`)

func (f *Folder) table(id, mention string) (dataset.Table, error) {
	if !tableID.MatchString(id) {
		return dataset.Table{}, fmt.Errorf("%s: table_id %q is not the name of a file in tables/json: give one such as T19", mention, id)
	}
	path := filepath.Join(f.dir, "tables", "json", id+".json")
	table, err := readTable(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s: table %s is missing: add %s, or remove the table's examples", mention, id, path)
	}
	table.ID = id
	return table, err
}

// readCategories allows the file to be absent, as it may leave out any table.
func readCategories(path string) (map[string]string, error) {
	file, err := readTSV(path, dataset.TableColumn, "category")
	if errors.Is(err, fs.ErrNotExist) {
		return map[string]string{}, nil
	}
	if err != nil {
		return nil, err
	}
	categories := map[string]string{}
	idAt, categoryAt := slices.Index(file.columns, dataset.TableColumn), slices.Index(file.columns, "category")
	for i, record := range file.records {
		id, category := strings.TrimSpace(record[idAt]), strings.TrimSpace(record[categoryAt])
		if earlier, listed := categories[id]; listed && earlier != category {
			return nil, fmt.Errorf("%s, line %d: table %s is both %q and %q: keep one", path, file.lines[i], id, earlier, category)
		}
		categories[id] = category
	}
	return categories, nil
}
