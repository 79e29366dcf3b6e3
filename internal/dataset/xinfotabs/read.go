package xinfotabs

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/infotabs"
)

// A Folder is one language of a dataset in this layout. The published files are named unevenly
// (de_infotabs_dev.tsv, dev_hi.csv, af_tables/), so only their extensions are relied on.
type Folder struct {
	dir string
	// splits holds paths by name, and tables by id.
	splits, tables map[string]string
}

// Open finds the splits and tables in a folder, which is named by its language.
func Open(dir string) (*Folder, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	f, language := &Folder{dir, map[string]string{}, map[string]string{}}, filepath.Base(absolute)
	for _, kind := range []struct {
		pattern string
		paths   map[string]string
		name    func(stem, language string) string
	}{{"[^.]*.[ct]sv", f.splits, splitName}, {"[^.]*/[^.]*.json", f.tables, tableID}} {
		names, _ := fs.Glob(os.DirFS(dir), kind.pattern) // The patterns are sound.
		for _, file := range names {
			path := filepath.Join(dir, file)
			name := kind.name(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), language)
			if other, taken := kind.paths[name]; taken {
				return nil, fmt.Errorf("%s and %s are both %q: remove one", other, path, name)
			}
			kind.paths[name] = path
		}
	}
	if len(f.splits) == 0 || len(f.tables) == 0 {
		return nil, fmt.Errorf("%s has %d splits and %d tables: it needs files such as dev.tsv and tables/T19.json", dir, len(f.splits), len(f.tables))
	}
	return f, nil
}

func splitName(stem, language string) string {
	name := strings.Join(slices.DeleteFunc(strings.Split(stem, "_"), func(word string) bool {
		return slices.Contains([]string{strings.ToLower(language), "infotabs", "hypothesis", "hypotheses"}, strings.ToLower(word))
	}), "_")
	if strings.HasPrefix(name, "alpha") {
		return "test_" + name
	}
	return cmp.Or(name, stem)
}

func tableID(stem, language string) string { return strings.TrimPrefix(stem, language+"_") }

// Splits names the folder's splits.
func (f *Folder) Splits() []string {
	return slices.SortedFunc(maps.Keys(f.splits), dataset.CompareSplits)
}

// Read reads the named splits, and the tables that their examples name.
func (f *Folder) Read(splits []string) (dataset.Dataset, error) {
	data, err := f.readSplits(splits)
	var ids []string
	for _, split := range data.Splits {
		for _, id := range split.TableIDs() {
			if ids = append(ids, id); f.tables[id] == "" {
				return dataset.Dataset{}, fmt.Errorf("%s: table %s is missing: add it, or remove its examples", f.splits[split.Name], id)
			}
		}
	}
	if err == nil {
		data.Tables, err = f.readTables(ids)
	}
	return data, err
}

// ReadAll reads every split and table, whether or not they belong together.
func (f *Folder) ReadAll() (dataset.Dataset, error) {
	data, err := f.readSplits(f.Splits())
	if err == nil {
		data.Tables, err = f.readTables(slices.Sorted(maps.Keys(f.tables)))
	}
	return data, err
}

func (f *Folder) readSplits(names []string) (data dataset.Dataset, _ error) {
	for _, name := range slices.Compact(slices.SortedFunc(slices.Values(names), dataset.CompareSplits)) {
		if f.splits[name] == "" {
			return dataset.Dataset{}, fmt.Errorf("%s has no split %q: choose from %s", f.dir, name, strings.Join(f.Splits(), ", "))
		}
		split, err := infotabs.ReadSplit(f.splits[name], name)
		if err != nil {
			return dataset.Dataset{}, err
		}
		data.Splits = append(data.Splits, split)
	}
	return data, nil
}

func (f *Folder) readTables(ids []string) (tables map[string]dataset.Table, err error) {
	tables = map[string]dataset.Table{}
	for _, id := range ids {
		if tables[id], err = readTable(f.tables[id], id); err != nil {
			return nil, err
		}
	}
	return tables, nil
}

// readTable takes the first value for the title, unless a key says otherwise, as its key is translated too.
func readTable(path, id string) (dataset.Table, error) {
	rows, err := infotabs.ReadRows(path)
	if err != nil {
		return dataset.Table{}, err
	}
	table := dataset.Table{ID: id}
	at := max(slices.IndexFunc(rows, func(row dataset.Row) bool { return row.Key == dataset.TitleKey }), 0)
	if len(rows) > 0 && len(rows[at].Values) > 0 {
		if table.Title, rows[at].Values = rows[at].Values[0], rows[at].Values[1:]; len(rows[at].Values) == 0 {
			rows = slices.Delete(rows, at, at+1)
		}
	}
	table.Cells = dataset.Infobox(rows)
	return table, nil
}
