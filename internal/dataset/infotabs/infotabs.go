// Package infotabs reads and writes a dataset in the layout that InfoTabS (Gupta et al., 2020) is published in.
package infotabs

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/infobox"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/problem"
	"xinfotabs/internal/records"
)

const categoriesFile = "tables/table_categories.tsv"

// Layout is a folder with maindata/ and tables/. A table that is there in both forms is read as JSON.
func Layout() dataset.Layout {
	return dataset.Layout{
		Name: "infotabs", Needs: "maindata/*.tsv, and tables/json/ or tables/html/", Files: files,
		Open: func(dir string, _ dataset.Options) (dataset.Source, error) { return open(dir) },
	}
}

type source struct {
	Folder
	dir     string
	anyHTML bool
	// twins counts the tables that are there in both forms.
	twins int
}

func open(dir string) (dataset.Source, error) {
	// tables/ may be given by itself. Its categories would pass for a user's own tables.
	tablesAlone := filepath.Base(dir) == "tables" && slices.Equal(tablefile.Names(dir, tablefile.Sheets...), []string{filepath.Base(categoriesFile)})
	if tablesAlone {
		dir = filepath.Join(dir, "..")
	}
	s := source{dir: dir, Folder: Folder{SplitFiles: map[string]string{}, TableFiles: map[string]string{}}}
	s.TableFile = func(id string) string { return filepath.Join(dir, "tables", "json", id+".json") }
	if err := tablefile.CheckFolder(filepath.Join(dir, "tables")); err != nil {
		return nil, err
	}
	var forms []string
	for _, form := range []string{"json", "html"} {
		folder, before := filepath.Join(dir, "tables", form), len(s.TableFiles)
		if err := tablefile.CheckFolder(folder); err != nil {
			return nil, err
		}
		for _, name := range tablefile.Names(folder, "."+form) {
			if id := tablefile.Stem(name); s.TableFiles[id] == "" {
				s.TableFiles[id], s.anyHTML = filepath.Join(folder, name), form == "html"
			} else {
				s.twins++
			}
		}
		if len(s.TableFiles) > before {
			forms = append(forms, strings.ToUpper(form))
		}
	}
	s.Description, s.ReadTable = "InfoTabS with "+strings.Join(forms, " and ")+" tables", s.readTable

	maindata := filepath.Join(dir, "maindata")
	if info, err := os.Stat(maindata); err != nil || !info.IsDir() || tablesAlone {
		// Beside a user's own statements, a folder of tables is not all there is.
		if s.Keeper = dataset.DefaultSplit; forms == nil || !tablesAlone && tablefile.Names(dir, tablefile.Sheets...) != nil {
			return nil, nil
		}
		return s, nil
	}
	for _, name := range tablefile.Names(maindata, ".tsv", ".csv") {
		if err := Add(s.SplitFiles, strings.TrimPrefix(tablefile.Stem(name), "infotabs_"), filepath.Join(maindata, name)); err != nil {
			return nil, err
		}
	}
	if err := tablefile.CheckFolder(maindata); err != nil {
		return nil, err
	}
	if len(s.SplitFiles) == 0 {
		return nil, fmt.Errorf("%s has no split: add a file such as maindata/infotabs_dev.tsv", dir)
	}
	return s, nil
}

func (s source) readTable(path string) (table dataset.Table, err error) {
	if strings.EqualFold(filepath.Ext(path), ".json") {
		if table, err = readJSON(path); s.anyHTML {
			table.Extra = []dataset.Datum{{Null: true}}
		}
		return table, err
	}
	page, err := tablefile.ReadText(path)
	if err != nil {
		return table, err
	}
	if table, err = infobox.Parse(page); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return table, err
}

func (s source) Read(splits []string, problems *problem.List) dataset.Dataset {
	categories := readCategories(filepath.Join(s.dir, categoriesFile), problems)
	data := s.Folder.Read(splits, problems)
	for id, table := range data.Tables {
		table.Category = categories[id]
		data.Tables[id] = table
	}
	if s.twins > 0 {
		data.Remarks = append(data.Remarks, fmt.Sprintf("not read, as they are there in JSON too: %d tables in HTML", s.twins))
	}
	if s.anyHTML {
		data.TableColumns = dataset.Strings(infobox.PageColumn)
	}
	return data
}

func files(_ string, data dataset.Dataset) (dataset.Files, error) {
	files, page := dataset.Files{}, data.TableColumns.Index(infobox.PageColumn)
	var categories [][]string
	for _, id := range slices.Sorted(maps.Keys(data.Tables)) {
		table := data.Tables[id]
		if table.Category != "" {
			categories = append(categories, []string{id, table.Category})
		}
		if data.Layout == Layout().Name && page >= 0 && !table.Extra[page].Null {
			files["tables/html/"+id+".html"] = func(w io.Writer) error { return infobox.Write(w, table) }
		} else {
			files["tables/json/"+id+".json"] = WriteJSON(table, dataset.TitleKey, "  ")
		}
	}
	if categories != nil {
		files[categoriesFile] = func(w io.Writer) error {
			return records.Encode(w, ".tsv", records.New([]string{dataset.TableColumn, categoryColumn}, categories))
		}
	}
	for _, split := range data.Splits {
		if len(split.Examples) > 0 {
			files["maindata/infotabs_"+split.Name+".tsv"] = WriteSplit(split, data.Layout == Layout().Name)
		}
	}
	return files, data.CheckFileIDs()
}
