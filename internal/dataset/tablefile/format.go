package tablefile

import (
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/problem"
)

// A Format is a kind of file that holds whole tables, with their examples if they have any.
type Format struct {
	Name, Needs, Description string
	Extensions               []string
	// Mark matches the Head of a file in this format.
	Mark func() *regexp.Regexp
	// TableColumns follow the column "file", which has the path of a table's file.
	Columns, TableColumns dataset.Columns
	// Parse reads a file. The ids of its tables start with name.
	Parse func(path, name string, data []byte, problems *problem.List) Content
	Write func(io.Writer, Content) error
}

// A Content is what one file holds.
type Content struct {
	Tables   []dataset.Table
	Examples []dataset.Example
}

// Layout is one such file, or a folder of them in which each subfolder is a split.
func (f Format) Layout() dataset.Layout {
	return dataset.Layout{Name: f.Name, Needs: f.Needs, Open: f.open, Files: f.files}
}

type source struct {
	Format
	dir    string
	splits map[string][]string
	// namesakes counts the files that have each stem.
	namesakes map[string]int
}

// sampled is how many files of a split may be broken, or something else, before it passes for another layout.
const sampled = 5

func (f Format) open(root string, _ dataset.Options) (dataset.Source, error) {
	dir, splits, err := Find(root, f.Extensions...)
	s, known := source{f, dir, splits, map[string]int{}}, false
	for _, files := range splits {
		for i, file := range files {
			known = known || i < sampled && f.Mark().MatchString(Head(filepath.Join(dir, file)))
			s.namesakes[Stem(file)]++
		}
	}
	if !known {
		return nil, err
	}
	return s, nil
}

func (s source) String() string { return s.Description }

func (s source) Splits() []string {
	return slices.SortedFunc(maps.Keys(s.splits), dataset.CompareSplits)
}

func (s source) Read(splits []string, problems *problem.List) dataset.Dataset {
	data := dataset.Dataset{Tables: map[string]dataset.Table{}, TableColumns: append(dataset.Strings("file"), s.TableColumns...)}
	for _, name := range splits {
		split, files := dataset.Split{Name: name, Columns: s.Columns}, s.splits[name]
		for i, content := range iter.Map(files, func(file *string) Content { return s.read(*file, problems) }) {
			for _, table := range content.Tables {
				if other, taken := data.Tables[table.ID]; taken {
					problems.At(filepath.Join(s.dir, files[i]), 0, "a table here and one in %s are both %q: rename one", other.Extra[0].Text, table.ID)
				}
				table.Extra = append([]dataset.Datum{{Text: files[i]}}, table.Extra...)
				data.Tables[table.ID], split.Tables = table, append(split.Tables, table.ID)
			}
			split.Examples = append(split.Examples, content.Examples...)
		}
		split.Number()
		data.Splits = append(data.Splits, split)
	}
	return data
}

func (s source) read(file string, problems *problem.List) Content {
	path, name := filepath.Join(s.dir, file), Stem(file)
	if s.namesakes[name] > 1 {
		name = strings.ReplaceAll(file, "/", "_")
	}
	data, err := ReadBytes(path, dataset.MostTableBytes)
	if problems.Note(err) {
		return Content{}
	}
	return s.Parse(path, name, data, problems)
}

func (f Format) files(_ string, data dataset.Dataset) (dataset.Files, error) {
	if err := data.CheckLayout(f.Name); err != nil {
		return nil, err
	}
	contents, files := map[string]*Content{}, dataset.Files{}
	for _, split := range data.Splits {
		for _, id := range split.TableIDs() {
			table := data.Tables[id]
			file := table.Extra[0].Text
			if !filepath.IsLocal(file) {
				return nil, fmt.Errorf("the file of table %s, %q, is outside the folder: build again", id, file)
			}
			if contents[file] == nil {
				contents[file] = &Content{}
				files[file] = func(w io.Writer) error { return f.Write(w, *contents[file]) }
			}
			table.Extra = table.Extra[1:]
			contents[file].Tables = append(contents[file].Tables, table)
		}
		for _, example := range split.Examples {
			content := contents[data.Tables[example.TableID].Extra[0].Text]
			content.Examples = append(content.Examples, example)
		}
	}
	return files, nil
}
