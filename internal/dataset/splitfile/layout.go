package splitfile

import (
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/sourcegraph/conc/iter"
	"github.com/sourcegraph/conc/panics"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/problem"
)

// Layout is one of these files, a folder of them, or a build's whole folder, of which Options.From is read.
func Layout() dataset.Layout {
	return dataset.Layout{Name: "parquet", Needs: "Parquet files that xinfotabs wrote", Open: open, Files: files}
}

// A source holds paths by the names of their splits.
type source map[string]string

func open(path string, options dataset.Options) (dataset.Source, error) {
	path, err := languageFolder(path, options.From)
	if err != nil {
		return nil, err
	}
	if isOurs(path) {
		return source{tablefile.Stem(path): path}, nil
	}
	found, known := source{}, false
	for _, name := range tablefile.Names(path, ".parquet") {
		if name != "segments.parquet" {
			found[tablefile.Stem(name)], known = filepath.Join(path, name), known || isOurs(filepath.Join(path, name))
		}
	}
	if !known {
		return nil, nil
	}
	return found, nil
}

func isOurs(path string) (ours bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	in, err := os.Open(path)
	if err != nil {
		return false
	}
	defer in.Close()
	panics.Try(func() {
		if file, err := parquet.OpenFile(in, info.Size()); err == nil {
			_, ours = file.Lookup(footerKey)
		}
	})
	return ours
}

func (source) String() string { return "Parquet that xinfotabs wrote" }

func (s source) Splits() []string { return slices.SortedFunc(maps.Keys(s), dataset.CompareSplits) }

func (s source) Read(splits []string, problems *problem.List) dataset.Dataset {
	return ReadAll(splits, func(name string) string { return s[name] }, problems)
}

// ReadAll reads the files of a dataset's splits, which take the given names.
func ReadAll(splits []string, path func(split string) string, problems *problem.List) dataset.Dataset {
	parts := iter.Map(splits, func(name *string) dataset.Dataset {
		part, err := Read(path(*name))
		if err != nil {
			problems.At(path(*name), 0, "%w", err)
		}
		return part
	})
	data := dataset.Dataset{Tables: map[string]dataset.Table{}}
	for i, part := range parts {
		if part.Splits == nil {
			continue
		}
		if data.Splits == nil {
			data.Layout, data.TableColumns, data.Notes = part.Layout, part.TableColumns, part.Notes
		}
		agree := data.Layout == part.Layout && reflect.DeepEqual(data.TableColumns, part.TableColumns)
		for id, table := range part.Tables {
			earlier, shared := data.Tables[id]
			data.Tables[id], agree = table, agree && (!shared || reflect.DeepEqual(earlier, table))
		}
		if !agree {
			problems.At(path(splits[i]), 0, "its tables disagree with those of the files beside it: keep the files of one build and one language together")
		}
		split := part.Splits[0]
		if split.Name != splits[i] {
			split.Name = splits[i]
			split.Number()
		}
		data.Splits = append(data.Splits, split)
	}
	return data
}

func files(_ string, data dataset.Dataset) (dataset.Files, error) {
	files := dataset.Files{}
	for _, split := range data.Splits {
		files[split.Name+".parquet"] = func(w io.Writer) error { return Write(w, data, split, nil) }
	}
	return files, nil
}
