package export

import (
	"io"
	"slices"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/splitfile"
	"xinfotabs/internal/records"
)

// sheets writes the rows of the Parquet files as JSON Lines, CSV or xlsx.
func (j *job) sheets() (dataset.Files, error) {
	files, extension := dataset.Files{}, "."+j.Format
	var parts []records.Sheet
	for _, language := range j.languages {
		verdicts := output.Judge(language.Segments)
		for _, split := range language.Data.Splits {
			sheet := splitfile.Sheet(language.Data, split, verdicts.Of)
			// The places of a grid's cells would overflow a spreadsheet's cell, and rows has the same texts.
			if at := slices.Index(sheet.Columns, "cells"); at > 0 && sheet.Columns[at-1] == "header_rows" && j.Format != "jsonl" {
				sheet = inColumns(slices.Delete(slices.Clone(sheet.Columns), at, at+1), sheet, nil)
			}
			if j.oneFile() == "" {
				files[language.Tag+"/"+split.Name+extension] = func(w io.Writer) error { return records.Encode(w, extension, sheet) }
			} else {
				parts = append(parts, withColumn(withColumn(sheet, "split", split.Name), "lang", language.Tag))
				files[j.oneFile()] = func(w io.Writer) error { return records.Encode(w, extension, joined(parts)) }
			}
		}
	}
	return files, nil
}

// withColumn puts a column after id. One of the input's with that name gets input_ in front, as in Parquet.
func withColumn(sheet records.Sheet, name, text string) records.Sheet {
	if at := slices.Index(sheet.Columns, name); at >= 0 {
		for taken := slices.Clone(sheet.Columns); slices.Contains(taken, sheet.Columns[at]); {
			sheet.Columns[at] = "input_" + sheet.Columns[at]
		}
	}
	return inColumns(slices.Insert(slices.Clone(sheet.Columns), 1, name), sheet, map[int]string{1: text})
}

// inColumns gives a sheet's rows under other columns. One that the sheet lacks has its text in constants, or is absent.
func inColumns(columns []string, sheet records.Sheet, constants map[int]string) records.Sheet {
	placed, from := records.EmptyRow(len(columns)), make([]int, len(columns))
	for c, name := range columns {
		from[c] = slices.Index(sheet.Columns, name)
		if text, given := constants[c]; given {
			placed.Cells[c], placed.Kinds[c] = text, records.Text
		}
	}
	return records.Sheet{Columns: columns, More: func(visit func(records.Row) error) error {
		return sheet.More(func(row records.Row) error {
			for c, at := range from {
				if at >= 0 {
					placed.Cells[c], placed.Kinds[c] = row.Cells[at], row.Kinds[at]
				}
			}
			return visit(placed)
		})
	}}
}

// joined has the rows of each part in turn, and the columns of any.
func joined(parts []records.Sheet) (whole records.Sheet) {
	for _, part := range parts {
		for _, name := range part.Columns {
			if !slices.Contains(whole.Columns, name) {
				whole.Columns = append(whole.Columns, name)
			}
		}
	}
	whole.More = func(visit func(records.Row) error) error {
		for _, part := range parts {
			if err := inColumns(whole.Columns, part, nil).More(visit); err != nil {
				return err
			}
		}
		return nil
	}
	return whole
}
