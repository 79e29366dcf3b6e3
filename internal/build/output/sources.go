package output

import (
	"bytes"
	"errors"
	"fmt"
	"os"

	"github.com/parquet-go/parquet-go"
)

// ReadSources reads the id and the source of each of a language's segments, which take a sixth of the room of a Segment.
func ReadSources(dir, tag string) (ids, texts []string, err error) {
	path := parquetPath(dir, tag, segmentsName)
	content, err := os.ReadFile(path)
	var file *parquet.File
	if err == nil {
		file, err = parquet.OpenFile(bytes.NewReader(content), int64(len(content)), parquet.SkipPageIndex(true))
	}
	if err == nil {
		ids, err = readTexts(file, "id")
	}
	if err == nil {
		texts, err = readTexts(file, "source")
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read %s: %w; build again to write it anew", path, err)
	}
	return ids, texts, nil
}

func readTexts(file *parquet.File, name string) ([]string, error) {
	column, found := file.Schema().Lookup(name)
	if !found {
		return nil, errors.New("it has no column " + name)
	}
	texts := make([]string, file.NumRows())
	return texts, eachValue(file, column.ColumnIndex, func(row, _ int, v parquet.Value) bool {
		fits := v.Kind() == parquet.ByteArray && row >= 0 && row < len(texts)
		if fits {
			texts[row] = string(v.ByteArray())
		}
		return fits
	})
}
