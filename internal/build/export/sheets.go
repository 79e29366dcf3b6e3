package export

import (
	"io"
	"iter"
	"slices"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/splitfile"
	"xinfotabs/internal/records"
)

// sheets writes the rows of the Parquet files as JSON Lines, CSV or xlsx.
func (j *job) sheets() format {
	file := func(sheet records.Sheet) func(io.Writer) error {
		return func(w io.Writer) error { return records.Encode(w, "."+j.Format, sheet) }
	}
	if j.oneFile() == "" {
		return format{language: func(language corrections.Language) (dataset.Files, error) {
			files := dataset.Files{}
			for split, sheet := range j.sheetsOf(language) {
				files[language.Tag+"/"+split+"."+j.Format] = file(sheet)
			}
			return files, nil
		}}
	}
	parts := make([][]records.Sheet, len(j.tags))
	return format{
		language: func(language corrections.Language) (dataset.Files, error) {
			own := &parts[j.index(language)]
			for split, sheet := range j.sheetsOf(language) {
				*own = append(*own, withColumn(withColumn(sheet, "split", split), "lang", language.Tag))
			}
			return nil, nil
		},
		rest: func() (dataset.Files, error) {
			return dataset.Files{j.oneFile(): file(joined(slices.Concat(parts...)))}, nil
		},
	}
}

// sheetsOf gives a sheet for each split, with its name.
func (j *job) sheetsOf(language corrections.Language) iter.Seq2[string, records.Sheet] {
	return func(yield func(string, records.Sheet) bool) {
		verdicts := output.Judge(language.Segments)
		for _, split := range language.Data.Splits {
			sheet := splitfile.Sheet(language.Data, split, verdicts.Of)
			// The places of a grid's cells would overflow a spreadsheet's cell, and rows has the same texts.
			if at := slices.Index(sheet.Columns, "cells"); at > 0 && sheet.Columns[at-1] == "header_rows" && j.Format != "jsonl" {
				sheet = inColumns(slices.Delete(slices.Clone(sheet.Columns), at, at+1), sheet, nil)
			}
			if !yield(split.Name, sheet) {
				return
			}
		}
	}
}
