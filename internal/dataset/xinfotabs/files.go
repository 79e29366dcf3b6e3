// Package xinfotabs reads and writes one language of a dataset in the layout of XInfoTabS (Minhas et al., 2022).
package xinfotabs

import (
	"cmp"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/infotabs"
)

func tableFile(language, id string) string   { return "tables/" + language + "_" + id + ".json" }
func splitFile(language, name string) string { return language + "_infotabs_" + name + ".tsv" }

// titleNote names the note that has a table's own key for its title.
func titleNote(language, id string) string { return language + " title of " + id }

func files(language string, data dataset.Dataset) (dataset.Files, error) {
	files := dataset.Files{}
	for id, table := range data.Tables {
		table.TitleAt = 0 // Readers of this layout take the first value for the title.
		files[tableFile(language, id)] = infotabs.WriteJSON(table, cmp.Or(data.Notes[titleNote(language, id)], dataset.TitleKey), "    ")
	}
	for _, split := range data.Splits {
		files[splitFile(language, split.Name)] = infotabs.WriteSplit(split, data.Layout == Layout().Name)
	}
	return files, data.CheckFileIDs()
}
