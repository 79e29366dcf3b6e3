package xinfotabs

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/infotabs"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/problem"
	"xinfotabs/langs"
)

// A Folder is one language of a dataset in this layout. The published files are named unevenly
// (de_infotabs_dev.tsv, dev_hi.csv, af_tables/), so only their extensions are relied on.
type Folder struct {
	infotabs.Folder
	language string
}

// Layout is one language's folder.
func Layout() dataset.Layout {
	return dataset.Layout{
		Name: "xinfotabs", Needs: "a folder named by its language, with TSV or CSV splits and JSON tables", Files: files,
		Open: func(dir string, options dataset.Options) (dataset.Source, error) {
			if tablefile.Names(dir, ".tsv", ".csv") == nil {
				return nil, checkOneLanguage(dir)
			}
			folder, err := find(dir)
			if err != nil || len(folder.TableFiles) == 0 || options.Layout == "" && !folder.isMarked() {
				return nil, err
			}
			return folder, folder.checkLanguage(options.From)
		},
	}
}

// Open finds the splits and tables in a folder, which is named by its language.
func Open(dir string) (*Folder, error) {
	f, err := find(dir)
	if err == nil && (len(f.SplitFiles) == 0 || len(f.TableFiles) == 0) {
		return nil, fmt.Errorf("%s has %d splits and %d tables: it needs files such as dev.tsv and tables/T19.json", dir, len(f.SplitFiles), len(f.TableFiles))
	}
	return f, err
}

func find(dir string) (*Folder, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{language: filepath.Base(absolute), Folder: infotabs.Folder{
		Description: "one language of XInfoTabS", SplitFiles: map[string]string{}, TableFiles: map[string]string{}, ReadTable: readTable,
		TableFile: func(id string) string { return filepath.Join(dir, "tables", id+".json") },
	}}
	var problems problem.List
	for _, entry := range entries {
		folder := filepath.Join(dir, entry.Name())
		if entry.Name()[0] == '.' || strings.Contains(entry.Name(), "table") && problems.Note(tablefile.CheckFolder(folder)) {
			continue
		}
		for _, name := range tablefile.Names(folder, ".json") {
			problems.Note(infotabs.Add(f.TableFiles, strings.TrimPrefix(tablefile.Stem(name), f.language+"_"), filepath.Join(folder, name)))
		}
	}
	for _, name := range tablefile.Names(dir, ".tsv", ".csv") {
		if err := infotabs.Add(f.SplitFiles, splitName(tablefile.Stem(name), f.language), filepath.Join(dir, name)); len(f.TableFiles) > 0 {
			problems.Note(err)
		}
	}
	return f, problems.Err()
}

// isMarked tells this layout from a user's own statements beside JSON tables, whose first values are no titles.
// A folder's name is not enough, as "new", "raw" and "src" are languages too.
func (f *Folder) isMarked() bool {
	for _, path := range f.SplitFiles {
		if strings.Contains(filepath.Base(path), "infotabs") || f.namesLanguage(path) {
			return true
		}
	}
	for id, path := range f.TableFiles {
		if id != tablefile.Stem(path) && f.namesLanguage(path) {
			return true
		}
	}
	return false
}

func (f *Folder) namesLanguage(path string) bool {
	_, unknown := langs.Parse(f.language)
	return unknown == nil && slices.Contains(strings.Split(tablefile.Stem(path), "_"), f.language)
}

// checkOneLanguage keeps the folders of several languages from being read together, as if they were one.
func checkOneLanguage(dir string) error {
	var languages []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if folder := filepath.Join(dir, entry.Name()); entry.IsDir() && tablefile.Names(folder, ".tsv", ".csv") != nil {
			if f, err := find(folder); err == nil && len(f.TableFiles) > 0 && f.isMarked() {
				languages = append(languages, entry.Name())
			}
		}
	}
	if len(languages) < 2 {
		return nil
	}
	return fmt.Errorf("%s has XInfoTabS in several languages (%s): give the folder of one, or use xinfotabs import", dir, strings.Join(languages, ", "))
}

// checkLanguage keeps one language from being translated as if it were another.
func (f *Folder) checkLanguage(from string) error {
	named, err := langs.Parse(f.language)
	given, unknown := langs.Parse(from)
	for _, path := range f.SplitFiles {
		if err == nil && unknown == nil && named.Base() != given.Base() && f.namesLanguage(path) {
			return fmt.Errorf("%s is named as %s, not %s: give --from %[2]s", path, named, given)
		}
	}
	return nil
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

// Read reads the named splits, and the tables that their examples name.
func (f *Folder) Read(splits []string, problems *problem.List) dataset.Dataset {
	data := f.Folder.Read(splits, problems)
	data.Notes = map[string]string{}
	for id, table := range data.Tables {
		if table.Extra != nil {
			data.Notes[titleNote(f.language, id)], table.Extra = table.Extra[0].Text, nil
			data.Tables[id] = table
		}
	}
	return data
}

// ReadAll reads every split and table, whether or not they belong together.
func (f *Folder) ReadAll() (dataset.Dataset, error) {
	var problems problem.List
	tables := *f
	tables.SplitFiles, tables.Keeper = nil, dataset.DefaultSplit
	data := tables.Read(tables.Splits(), &problems)
	data.Splits = nil
	for _, name := range f.Splits() {
		split, _ := infotabs.ReadSplit(f.SplitFiles[name], name, &problems)
		data.Splits = append(data.Splits, split)
	}
	return data, problems.Err()
}

// readTable takes the first value for the title, unless a key says otherwise, as its key is translated too.
// Such a key is left in Extra.
func readTable(path string) (dataset.Table, error) {
	rows, err := infotabs.ReadPlainRows(path)
	if err != nil {
		return dataset.Table{}, err
	}
	var table dataset.Table
	at := max(slices.IndexFunc(rows, func(row dataset.Row) bool { return row.Key == dataset.TitleKey }), 0)
	if len(rows) > 0 && len(rows[at].Values) > 0 {
		if table.Title, rows[at].Values = rows[at].Values[0], rows[at].Values[1:]; len(rows[at].Values) == 0 {
			if key := rows[at].Key; key != dataset.TitleKey {
				table.Extra = []dataset.Datum{{Text: key}}
			}
			rows = slices.Delete(rows, at, at+1)
		}
	}
	table.Cells = dataset.Infobox(rows)
	return table, nil
}
