package infotabs

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/problem"
)

// A Folder has a delimited file for each split, and a file for each table. InfoTabS and the datasets
// made from it differ in how these are named.
type Folder struct {
	Description string
	// SplitFiles holds paths by name, and TableFiles by id.
	SplitFiles, TableFiles map[string]string
	// TableFile says where the file of a table that is missing should be.
	TableFile func(id string) string
	ReadTable func(path string) (dataset.Table, error)
	// Keeper names the split that lists the tables which no example names. If it has no file, it has only those.
	Keeper string
}

// Add notes the file of a split or a table, unless another has its name.
func Add(files map[string]string, name, path string) error {
	if other, taken := files[name]; taken {
		return fmt.Errorf("%s and %s are both %q: rename one", other, path, name)
	}
	files[name] = path
	return nil
}

func (f Folder) String() string { return f.Description }

// Splits names the folder's splits.
func (f Folder) Splits() []string {
	if len(f.SplitFiles) == 0 {
		return []string{f.Keeper}
	}
	return slices.SortedFunc(maps.Keys(f.SplitFiles), dataset.CompareSplits)
}

// A mention is where a table is first named.
type mention struct {
	id, path string
	line     int
}

// Read reads the named splits, and their tables.
func (f Folder) Read(splits []string, problems *problem.List) dataset.Dataset {
	data := dataset.Dataset{Tables: map[string]dataset.Table{}}
	var mentions []mention
	note := func(m mention) {
		if _, named := data.Tables[m.id]; !named {
			data.Tables[m.id], mentions = dataset.Table{}, append(mentions, m)
		}
	}
	for _, name := range splits {
		split, lines := dataset.Split{Name: name, Columns: dataset.Strings(required...)}, []int(nil)
		if path, has := f.SplitFiles[name]; has {
			split, lines = ReadSplit(path, name, problems)
		}
		for i, example := range split.Examples {
			note(mention{example.TableID, f.SplitFiles[name], lines[i]})
		}
		if name == f.Keeper {
			split.Tables = slices.Sorted(maps.Keys(f.TableFiles))
		}
		for _, id := range split.Tables {
			note(mention{id: id, path: f.TableFiles[id]})
		}
		data.Splits = append(data.Splits, split)
	}
	for _, table := range iter.Map(mentions, func(m *mention) dataset.Table { return f.table(*m, problems) }) {
		data.Tables[table.ID] = table
	}
	if len(splits) == len(f.SplitFiles) {
		data.RemarkOnUnnamed(len(f.TableFiles))
	}
	return data
}

// table opens only a file that was found in the folder, whatever the id.
func (f Folder) table(m mention, problems *problem.List) dataset.Table {
	table, err := dataset.Table{}, fs.ErrNotExist
	if path, found := f.TableFiles[m.id]; found {
		table, err = f.ReadTable(path)
	}
	if fault := dataset.CheckFileID(m.id); fault != nil {
		problems.At(m.path, m.line, "%w", fault)
	} else if errors.Is(err, fs.ErrNotExist) {
		problems.At(m.path, m.line, "table %s is missing: add %s, or remove the table's examples", m.id, f.TableFile(m.id))
	} else {
		problems.Note(err)
	}
	table.ID = m.id
	return table
}
