// Package layouts opens a dataset in whichever layout it is in.
package layouts

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/fetch"
	"xinfotabs/internal/problem"
)

// Named finds a layout by its name.
func Named(name string) (dataset.Layout, error) {
	var names []string
	for _, layout := range All() {
		if layout.Name == name {
			return layout, nil
		}
		names = append(names, layout.Name)
	}
	return dataset.Layout{}, fmt.Errorf("unknown layout %q: choose from %s", name, strings.Join(names, ", "))
}

// A Found is a dataset whose layout is known. Its String says what it is.
type Found struct {
	source       dataset.Source
	path, layout string
}

// Open recognises the layout of a file or a folder.
func Open(path string, options dataset.Options) (*Found, error) {
	if err := checkReadable(path); err != nil {
		return nil, fmt.Errorf("%s is not a dataset: %w", path, err)
	}
	candidates := All()
	if options.Layout != "" {
		layout, err := Named(options.Layout)
		if err != nil {
			return nil, err
		}
		candidates = []dataset.Layout{layout}
	}
	var needs strings.Builder
	for _, layout := range candidates {
		source, err := layout.Open(path, options)
		if err != nil {
			return nil, explainPart(path, err)
		}
		if source != nil {
			return &Found{source, path, layout.Name}, nil
		}
		fmt.Fprintf(&needs, "\n  %-19s %s", layout.Name, layout.Needs)
	}
	return nil, fmt.Errorf("%s is not a dataset: give a file or folder that has one of these layouts%s", path, &needs)
}

// checkReadable keeps a folder that may not be read from passing for one in no layout.
func checkReadable(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return file.Close()
}

func (f *Found) String() string { return f.source.String() }

// Splits names the dataset's splits.
func (f *Found) Splits() []string { return f.source.Splits() }

// Read reads the named splits, or all if none is named, and their tables. Its error lists every problem in them.
func (f *Found) Read(splits []string) (dataset.Dataset, error) {
	all := f.Splits()
	if len(splits) == 0 {
		splits = all
	}
	for _, name := range splits {
		if !slices.Contains(all, name) {
			return dataset.Dataset{}, fmt.Errorf("%s has no split %q: choose from %s", f.path, name, strings.Join(all, ", "))
		}
	}
	var problems problem.List
	data := f.source.Read(slices.Compact(slices.SortedFunc(slices.Values(splits), dataset.CompareSplits)), &problems)
	for id, table := range data.Tables {
		if err := table.CheckSize(); err != nil {
			problems.At(f.path, 0, "%s: %w", id, err)
		}
	}
	for _, split := range data.Splits {
		if err := split.CheckSize(data.Tables); err != nil {
			problems.At(f.path, 0, "%w", err)
		}
	}
	if err := problems.Err(); err != nil {
		return dataset.Dataset{}, explainPart(f.path, err)
	}
	data.Layout = cmp.Or(data.Layout, f.layout) // Our own Parquet keeps the layout that it was built from.
	return data, nil
}

// Read opens a dataset and reads the named splits, or all if none is named.
func Read(path string, options dataset.Options, splits ...string) (dataset.Dataset, error) {
	found, err := Open(path, options)
	if err != nil {
		return dataset.Dataset{}, err
	}
	return found.Read(splits)
}

// Fetch is Read for an input that may also be an archive or a URL.
func Fetch(ctx context.Context, input string, options dataset.Options, splits ...string) (dataset.Dataset, error) {
	local, err := fetch.Open(ctx, input)
	if err != nil {
		return dataset.Dataset{}, err
	}
	defer local.Close()
	data, err := Read(local.Path, options, splits...)
	return data, local.Explain(err)
}
