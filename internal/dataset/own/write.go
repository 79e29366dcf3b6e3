package own

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/splitfile"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/records"
)

// files writes the user's files again, under their names. A file with nothing in the dataset is left out.
func files(_ string, data dataset.Dataset) (dataset.Files, error) {
	var p plan
	if json.Unmarshal([]byte(data.Notes[planNote]), &p) != nil || p.Version != planVersion {
		return nil, errors.New("the dataset was not read from files of your own, so there is no shape to write it in: use --format input, jsonl or csv")
	}
	w := writer{data: data, examples: map[string]placed{}, homes: map[string]string{}}
	for _, split := range data.Splits {
		for _, example := range split.Examples {
			w.examples[example.ID] = placed{example, split.Columns}
		}
		for _, id := range split.Tables {
			w.homes[id] = split.Name
		}
	}
	files, books := dataset.Files{}, map[string][]records.Sheet{}
	for _, layout := range p.Sheets {
		if layout.Form == object || layout.Form == byID {
			if text, err := layout.document(data.Tables); err != nil {
				return nil, err
			} else if text != "" {
				files[layout.File] = tablefile.Text(text)
			}
			continue
		}
		sheet, err := w.sheet(layout)
		if err != nil {
			return nil, err
		}
		if len(sheet.Rows) == 0 {
			continue
		}
		if layout.Form == grid && layout.Separator == 0 && !strings.EqualFold(path.Ext(layout.File), ".xlsx") {
			sheet.Columns = distinct(sheet.Columns)
		}
		books[layout.File] = append(books[layout.File], sheet)
		files[layout.File] = func(out io.Writer) error { return layout.encode(out, books[layout.File]) }
	}
	return files, nil
}

func (layout sheetPlan) encode(out io.Writer, sheets []records.Sheet) error {
	sheet, extension := sheets[0], strings.ToLower(path.Ext(layout.File))
	switch {
	case extension == ".xlsx":
		return records.EncodeWorkbook(out, sheets...)
	case extension == ".parquet":
		return layout.encodeParquet(out, sheet)
	case layout.Frame == records.UnderName:
		return records.EncodeLists(out, sheets...)
	case layout.Separator == 0:
		if extension != ".json" {
			extension = ".jsonl"
		}
	case extension != ".csv":
		extension = ".tsv"
	}
	return records.Encode(out, extension, sheet)
}

func (layout sheetPlan) encodeParquet(out io.Writer, sheet records.Sheet) error {
	columns := make(dataset.Columns, len(layout.Columns))
	for at, name := range distinct(sheet.Columns) {
		columns[at] = layout.Columns[at].Column
		if columns[at].Heading = &name; layout.Columns[at].Encoding != "" {
			columns[at].Type = dataset.String
		}
	}
	data := make([][]dataset.Datum, len(sheet.Rows))
	for i, row := range sheet.Rows {
		for at, column := range columns {
			data[i] = append(data[i], datumOf(row, at, column))
		}
	}
	return splitfile.WriteColumns(out, columns, data)
}

// distinct tells apart the headers that were given one translation, where they are to be the names of fields.
func distinct(names []string) []string {
	names = slices.Clone(names)
	for at, name := range names {
		for n := 2; slices.Contains(names[:at], names[at]); n++ {
			names[at] = fmt.Sprintf("%s (%d)", name, n)
		}
	}
	return names
}
