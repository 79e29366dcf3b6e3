// Package knowledge reads and writes the files of Neeraja et al. (2021), which give each of InfoTabS's
// examples its premise as a paragraph, and have no tables.
package knowledge

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/infotabs"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/problem"
	"xinfotabs/internal/records"
)

const name = "knowledge-infotabs"

// Layout is a TSV file, or a folder of them, each of which is a split.
func Layout() dataset.Layout {
	return dataset.Layout{Name: name, Needs: "TSV files with table_id, annotator_id, premise and hypothesis", Open: open, Files: files}
}

type source struct {
	infotabs.Folder
	dir string
}

func open(root string, _ dataset.Options) (dataset.Source, error) {
	dir, found, err := tablefile.Find(root, ".tsv")
	s := source{infotabs.Folder{Description: "InfoTabS with premises as paragraphs", SplitFiles: map[string]string{}}, dir}
	var problems problem.List
	known := false
	for _, files := range found {
		for _, file := range files {
			path := filepath.Join(dir, file)
			known = known || hasPremises(path)
			problems.Note(infotabs.Add(s.SplitFiles, strings.ReplaceAll(strings.TrimSuffix(file, filepath.Ext(file)), "/", "_"), path))
		}
	}
	if !known {
		return nil, err
	}
	return s, problems.Err()
}

// headerLines is how far down a header may be, under a title.
const headerLines = 10

// hasPremises leaves to other layouts a file that has a table's rows too.
func hasPremises(path string) bool {
	lines := strings.SplitN(tablefile.Head(path), "\n", headerLines+1)
	return slices.ContainsFunc(lines[:min(len(lines), headerLines)], func(line string) bool {
		columns := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("\t,;\"\ufeff\ufffd", r) })
		has := func(column string) bool { return records.Find(columns, column) >= 0 }
		return has(dataset.TableColumn) && has("annotator_id") && has(dataset.PremiseColumn) && !has("rows")
	})
}

func (s source) Read(splits []string, problems *problem.List) dataset.Dataset {
	data := dataset.Dataset{Tables: map[string]dataset.Table{}, Notes: map[string]string{}}
	for _, name := range splits {
		path := s.SplitFiles[name]
		split, lines := infotabs.ReadSplit(path, name, problems)
		if at := records.Find(split.Columns.Names(), dataset.PremiseColumn); at >= 0 {
			column := &split.Columns[at]
			column.Heading, column.Name, column.Translated = new(column.Spelling()), dataset.PremiseColumn, true
		} else if len(split.Examples) > 0 {
			problems.At(path, 0, "it has no column %q, as the files beside it do: add it, or leave the split out with --split", dataset.PremiseColumn)
		}
		for i, example := range split.Examples {
			if data.Tables[example.TableID] = (dataset.Table{ID: example.TableID, TitleAt: dataset.NoTitle}); example.TableID == "" {
				problems.At(path, lines[i], "it has no table_id: give it one, or remove the line")
			}
		}
		if folder := filepath.Dir(path); folder != filepath.Clean(s.dir) {
			data.Notes[name] = filepath.Base(folder)
		}
		data.Splits = append(data.Splits, split)
	}
	return data
}

// files puts a split back in its subfolder, which a note has.
func files(_ string, data dataset.Dataset) (dataset.Files, error) {
	files := dataset.Files{}
	for _, split := range data.Splits {
		file := split.Name
		if folder := data.Notes[split.Name]; folder != "" {
			file = strings.Replace(file, folder+"_", folder+"/", 1)
		}
		files[file+".tsv"] = func(w io.Writer) error { return write(w, split) }
	}
	return files, data.CheckLayout(name)
}

// write quotes a cell only if it must. The published files quote none, so their readers may just split at tabs.
func write(w io.Writer, split dataset.Split) error {
	var text strings.Builder
	line := func(cells []string) {
		for i, cell := range cells {
			if strings.HasPrefix(cell, `"`) || strings.ContainsAny(cell, "\t\r\n") {
				cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
		}
		text.WriteString(strings.Join(cells, "\t") + "\n")
	}
	line(split.Columns.Spellings())
	for _, example := range split.Examples {
		line(example.Record(split.Columns))
	}
	return tablefile.Text(text.String())(w)
}
