//go:build external

package splitfile

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/testenv"
)

func TestDatasetsAndDuckDBReadEveryColumn(t *testing.T) {
	table := dataset.Spanned([]dataset.Cell{{MoreColumns: 1, Text: "Flow"}, {Row: 1, Text: "600"}, {Row: 1, Column: 1, Text: "200"}}, 1)
	table.Legend = "In m³/s."
	example := dataset.Example{TableID: "A", Hypothesis: "It flows.", Label: "1"}
	dev := dataset.Split{Name: "dev", Columns: dataset.Columns{{Name: dataset.LabelColumn, Type: dataset.Int64}}}
	for _, column := range everyType {
		dev.Columns, example.Extra = append(dev.Columns, column.Column), append(example.Extra, dataset.Datum{Text: column.texts[len(column.texts)-1]})
	}
	dev.Examples = []dataset.Example{example}
	data := dataset.Dataset{
		Splits: []dataset.Split{{Name: "train", Tables: []string{"B"}}, dev}, Tables: map[string]dataset.Table{"A": table, "B": {TitleAt: dataset.NoTitle}},
	}
	dir := t.TempDir()
	for _, split := range data.Splits {
		if err := atomicfile.Write(filepath.Join(dir, split.Name+".parquet"), func(w io.Writer) error { return Write(w, data, split, nil) }); err != nil {
			t.Fatal(err)
		}
	}
	python := exec.Command(testenv.Python(), "testdata/read_columns.py", dir)
	python.Env = append(os.Environ(), "HF_HOME="+t.TempDir(), "HF_HUB_OFFLINE=1")
	if output, err := python.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
