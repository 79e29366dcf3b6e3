// Package own reads a user's own tables and statements, in any file that records reads, and writes
// a translation back in the same files and shapes.
package own

import (
	"maps"
	"path/filepath"
	"slices"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/problem"
)

// Name is that of the Layout.
const Name = "own"

// Layout takes any file of records, or a folder that has some.
func Layout() dataset.Layout {
	return dataset.Layout{Name: Name, Needs: "your tables, and any statements, in CSV, TSV, xlsx, JSON Lines or Parquet", Open: open, Files: files}
}

// A source has read all its files, since only their columns tell what each one is.
type source struct {
	dataset.Dataset
	description string
	// faults is indexed by the split that they spoil, or by "" if that is every one.
	faults map[string]*problem.List
}

func open(input string, options dataset.Options) (dataset.Source, error) {
	if err := checkRoles(options.Columns); err != nil {
		return nil, err
	}
	dir, names, unread, err := dataFiles(input)
	if err != nil || len(names) == 0 {
		return nil, err
	}
	r := newReader(options)
	r.unread = unread
	for _, name := range names {
		r.addFile(filepath.Join(dir, name), name)
	}
	return r.finish()
}

func (s *source) String() string { return s.description }

func (s *source) Splits() []string {
	names := slices.Concat(s.SplitNames(), slices.Collect(maps.Keys(s.faults)))
	return slices.DeleteFunc(slices.Compact(slices.SortedFunc(slices.Values(names), dataset.CompareSplits)), func(name string) bool { return name == "" })
}

func (s *source) Read(splits []string, problems *problem.List) dataset.Dataset {
	for _, name := range splits {
		if faults := s.faults[name]; faults != nil {
			problems.Note(faults.Err())
		}
	}
	return s.Only(splits).Pruned()
}
