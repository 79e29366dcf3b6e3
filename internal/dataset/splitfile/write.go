package splitfile

import (
	"encoding/json"
	"io"

	"github.com/parquet-go/parquet-go"

	"xinfotabs/internal/dataset"
)

// The limits of a row group bound the memory that writing a file, or reading it in a stream, takes.
// Each row repeats its table, so a few rows may be large.
const (
	groupRows  = 16384
	groupBytes = 32 << 20
	// valueBytes is what Arrow takes for a number, or for the place of a text.
	valueBytes = 4
)

// Write writes one of a dataset's splits.
func Write(out io.Writer, data dataset.Dataset, split dataset.Split, judge Judge) error {
	enc := newEncoder(data, split, judge)
	described, err := json.Marshal(enc.footer)
	if err != nil {
		return err
	}
	w := parquet.NewWriter(out, enc.schema, parquet.Compression(&parquet.Zstd),
		parquet.KeyValueMetadata(footerKey, string(described)), parquet.SkipPageBounds("premise"))
	noteClasses(w, enc.footer.Label)
	var values parquet.Row
	rows, bytes := 0, 0 // These measure the row group that is open.
	err = enc.each(func(bool) error {
		values = values[:0]
		for leaf, own := range enc.example {
			if len(own) == 0 {
				own = enc.table[leaf]
			}
			values = append(values, own...)
		}
		if _, err := w.WriteRows([]parquet.Row{values}); err != nil {
			return err
		}
		// The premise has the table's texts, and so may rows and cells.
		rows, bytes = rows+1, bytes+valueBytes*len(values)+3*len(enc.table[premiseLeaf][0].ByteArray())
		if rows < groupRows && bytes < groupBytes {
			return nil
		}
		rows, bytes = 0, 0
		return w.Flush()
	})
	if err != nil {
		return err
	}
	return w.Close()
}
