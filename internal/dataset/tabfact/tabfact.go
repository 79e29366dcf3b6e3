// Package tabfact reads and writes the layout that TabFact (Chen et al., 2020) is published in.
package tabfact

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/problem"
	"xinfotabs/internal/textfile"
)

const (
	name        = "tabfact"
	tablesDir   = "data/all_csv"
	separator   = "#"
	splitSuffix = "_examples"
	// fileNote starts the name of the note that has a split's file. Any other note is a file, by its path.
	fileNote = "file of "
)

// Layout is a folder with data/all_csv/, and tokenized_data/ or collected_data/.
func Layout() dataset.Layout {
	return dataset.Layout{Name: name, Needs: "data/all_csv/, and tokenized_data/*.json or collected_data/*.json", Open: open, Files: files}
}

type folder struct {
	dir string
	// splits holds paths in dir, by name.
	splits map[string]string
}

func open(dir string, _ dataset.Options) (dataset.Source, error) {
	if info, err := os.Stat(filepath.Join(dir, tablesDir)); err != nil || !info.IsDir() {
		return nil, nil
	}
	s := folder{dir, map[string]string{}}
	for _, folder := range []string{"tokenized_data", "collected_data"} {
		if err := tablefile.CheckFolder(filepath.Join(dir, folder)); err != nil {
			return nil, err
		}
		for _, file := range tablefile.Names(filepath.Join(dir, folder), ".json") {
			name := strings.TrimSuffix(tablefile.Stem(file), splitSuffix)
			if other, taken := s.splits[name]; taken {
				return nil, fmt.Errorf("in %s, %s and %s/%s are both the split %q: rename one", dir, other, folder, file, name)
			}
			s.splits[name] = folder + "/" + file
		}
	}
	if len(s.splits) == 0 {
		return nil, fmt.Errorf("%s has TabFact's tables but no statements: add a file such as tokenized_data/val_examples.json", dir)
	}
	return s, nil
}

func (folder) String() string { return "TabFact" }

func (s folder) Splits() []string {
	return slices.SortedFunc(maps.Keys(s.splits), dataset.CompareSplits)
}

func (s folder) Read(splits []string, problems *problem.List) dataset.Dataset {
	data := dataset.Dataset{Tables: map[string]dataset.Table{}, Notes: map[string]string{}}
	var entries []entry
	for _, name := range splits {
		split, own := readSplit(filepath.Join(s.dir, s.splits[name]), name, problems)
		for _, e := range own {
			if earlier, named := data.Tables[e.id]; !named {
				data.Tables[e.id], entries = dataset.Table{Title: e.caption}, append(entries, e)
			} else if earlier.Title != e.caption {
				problems.At(e.path, e.line, "table %s has the caption %.60q here and %.60q before: make them one, or build the splits apart with --split", e.id, e.caption, earlier.Title)
			}
		}
		data.Splits, data.Notes[fileNote+name] = append(data.Splits, split), s.splits[name]
	}
	for _, table := range iter.Map(entries, func(e *entry) dataset.Table { return s.table(*e, problems) }) {
		data.Tables[table.ID] = table
	}
	if len(splits) == len(s.splits) {
		data.RemarkOnUnnamed(len(tablefile.Names(filepath.Join(s.dir, tablesDir), ".csv")))
	}
	// TabFact's programs find a split's tables in these lists.
	for _, file := range tablefile.Names(filepath.Join(s.dir, "data"), ".json") {
		if stem := tablefile.Stem(file); strings.HasSuffix(stem, "_id") || strings.HasSuffix(stem, "_ids") {
			text, err := tablefile.ReadText(filepath.Join(s.dir, "data", file))
			problems.Note(err)
			data.Notes["data/"+file] = text
		}
	}
	return data
}

// table splits each line at the separator. These files have no quoting.
func (s folder) table(e entry, problems *problem.List) dataset.Table {
	if err := dataset.CheckFileID(e.id); err != nil {
		problems.At(e.path, e.line, "%w", err)
		return dataset.Table{ID: e.id}
	}
	path := filepath.Join(s.dir, tablesDir, e.id)
	text, err := tablefile.ReadText(path)
	if strings.Count(text, separator)+strings.Count(text, "\n") > dataset.MostPlaces {
		text, err = "", fmt.Errorf("%s: %w", path, dataset.ErrTooLarge)
	}
	if errors.Is(err, fs.ErrNotExist) {
		problems.At(e.path, e.line, "table %s is missing: add %s, or remove its statements", e.id, path)
	} else {
		problems.Note(err)
	}
	var lines [][]string
	for i, line := range textfile.Lines(text) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		if lines = append(lines, strings.Split(line, separator)); len(lines[len(lines)-1]) != len(lines[0]) {
			problems.At(path, i+1, "%d cells, but the header has %d: put a # between cells, and nowhere else", len(lines[len(lines)-1]), len(lines[0]))
		}
	}
	if err == nil && lines == nil {
		problems.At(path, 0, "it is empty: give it a header line, with # between the columns' names")
	}
	table := dataset.Grid(lines, 1)
	table.ID, table.Title = e.id, e.caption
	return table
}
