package records

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/tidwall/gjson"
)

func parseParquet(path, data string, required []string) (sheet Sheet, err error) {
	defer damaged(path, &err)
	file, err := parquet.OpenFile(strings.NewReader(data), int64(len(data)), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return Sheet{}, fmt.Errorf("%s is not a whole Parquet file (%w): download or write it again", path, err)
	}
	sheet.Path, sheet.Fields = path, file.Schema().Fields()
	for _, column := range file.Root().Columns() {
		sheet.Columns = append(sheet.Columns, column.Name())
	}
	sheet.Classes = classNames(file)
	if err := checkParquetSize(file); err != nil {
		return Sheet{}, fmt.Errorf("%s: %w", path, err)
	}
	for _, names := range file.Schema().Columns() {
		if name := strings.Join(names, "."); !utf8.ValidString(name) {
			return Sheet{}, fmt.Errorf("%s: the name of the column %q is not UTF-8: rename it", path, name)
		}
	}
	if err := sheet.require(required); err != nil {
		return Sheet{}, err
	}
	reader := parquet.NewReader(file)
	defer reader.Close()
	batch, leaves := make([]parquet.Row, 64), make([][]parquet.Value, len(file.Schema().Columns()))
	columns, texts, size := ParquetColumns(file.Schema()), pool{}, 0
	for {
		count, err := reader.ReadRows(batch)
		for _, values := range batch[:count] {
			values.Range(func(i int, column []parquet.Value) bool { leaves[i] = column; return true })
			row := Row{Line: len(sheet.Rows) + 1}
			row.widen(len(columns))
			for c := range columns {
				cell, kind := columns[c].Cell(leaves)
				row.Cells[c], row.Kinds[c], size = texts.keep(cell), kind, size+len(cell)
			}
			if sheet.Rows = append(sheet.Rows, row); size > MaxBytes { // A dictionary can repeat a long text at no cost.
				return Sheet{}, fmt.Errorf("%s: %w", path, errTooLarge)
			}
		}
		if errors.Is(err, io.EOF) || err == nil && count == 0 {
			return sheet, nil
		} else if err != nil {
			return Sheet{}, fmt.Errorf("%s is damaged (%w): download or write it again", path, err)
		}
	}
}

// FeaturesKey is where the datasets library describes its columns, in a Parquet file's footer.
const FeaturesKey = "huggingface"

func classNames(file *parquet.File) map[string][]string {
	described, _ := file.Lookup(FeaturesKey)
	classes := map[string][]string{}
	for column, feature := range gjson.Get(described, "info.features").ForEach {
		if feature.Get("_type").Str == "ClassLabel" {
			for _, name := range feature.Get("names").Array() {
				classes[column.Str] = append(classes[column.Str], name.String())
			}
		}
	}
	return classes
}

func checkParquetSize(file *parquet.File) error {
	var size, cells int64
	for _, group := range file.Metadata().RowGroups {
		for _, column := range group.Columns {
			size, cells = size+column.MetaData.TotalUncompressedSize, cells+column.MetaData.NumValues
			if len(column.MetaData.PathInSchema) > MaxDepth {
				return errTooDeep
			}
			if size > MaxBytes || cells > MaxCells || len(group.Columns) > MaxColumns {
				return errTooLarge
			}
		}
	}
	return nil
}
