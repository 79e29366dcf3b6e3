package output

import (
	"encoding/json"
	"math/rand"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/quick"

	"github.com/parquet-go/parquet-go"
)

func writeRows[T any](t *testing.T, rows []T) (dir string) {
	dir = t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "de"), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := parquet.WriteFile(parquetPath(dir, "de", segmentsName), rows, parquet.MaxRowsPerRowGroup(70), parquet.PageBufferSize(2048)); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Every field is filled at random, so one that is added to Segment and not read fails here.
func TestSegmentsAreReadAsWritten(t *testing.T) {
	random, rows := rand.New(rand.NewSource(1)), make([]Segment, 200)
	for i := range rows {
		if row, _ := quick.Value(reflect.TypeFor[Segment](), random); i%3 > 0 && i/70 != 1 {
			rows[i] = row.Interface().(Segment)
		}
	}
	got, err := ReadSegments(writeRows(t, rows), "de")
	if err != nil || len(got) != len(rows) {
		t.Fatalf("got %d rows and %v", len(got), err)
	}
	plain := func(row Segment) string {
		text, _ := json.Marshal(row)
		return strings.ReplaceAll(string(text), "[]", "null")
	}
	for i := range rows {
		if plain(got[i]) != plain(rows[i]) {
			t.Fatalf("row %d is\n%s, not\n%s", i, plain(got[i]), plain(rows[i]))
		}
	}
}

func TestOnlyTheNamedColumnsAreRead(t *testing.T) {
	got, err := ReadSegments(writeRows(t, []Segment{{ID: "T1:title", Source: "a", Translation: "b", Machine: &Machine{Source: "c"}}}), "de", "id", "source")
	if err != nil || !reflect.DeepEqual(got, []Segment{{ID: "T1:title", Source: "a"}}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAColumnOfAnotherTypeIsRefused(t *testing.T) {
	type other struct {
		Source int `parquet:"source"`
	}
	if _, err := ReadSegments(writeRows(t, []other{{7}}), "de"); err == nil || !strings.Contains(err.Error(), "column source") {
		t.Errorf("got %v", err)
	}
}
