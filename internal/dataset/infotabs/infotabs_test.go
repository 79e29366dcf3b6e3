package infotabs

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/problem"
	"xinfotabs/internal/testenv"
)

const (
	splitFile    = "maindata/infotabs_dev.tsv"
	tableFile    = "tables/json/T1.json"
	categoryFile = "tables/table_categories.tsv"
	columns      = "table_id\thypothesis\tlabel\tnote\n"
)

var clean = map[string]string{
	splitFile:    columns + "T1\t\"He is \"\"Ace\"\".\"\tE\t\nT1\t\"Two\nlines\"\tN\tx\n",
	tableFile:    `{"Years": ["1"], "title": ["Ace"], "Title": [], "Years": ["2", " 3"]}`,
	categoryFile: "table_id\tcategory\nT1\tPerson\n",
}

func readAll(dir string) (dataset.Dataset, error) {
	folder, err := open(dir)
	if err != nil {
		return dataset.Dataset{}, err
	}
	var problems problem.List
	return folder.Read(folder.Splits(), &problems), problems.Err()
}

// readWith reads the clean dataset with one file replaced, or removed if text is empty.
func readWith(t *testing.T, name, text string) (dataset.Dataset, error) {
	t.Helper()
	files, dir := maps.Clone(clean), t.TempDir()
	files[name] = text
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if text != "" {
			if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
	return readAll(dir)
}

func TestReadKeepsEverythingInOrder(t *testing.T) {
	data, err := readWith(t, categoryFile, "")
	if err != nil {
		t.Fatal(err)
	}
	table := data.Tables["T1"]
	rows := []dataset.Row{{Key: "Years", Values: []string{"1"}}, {Key: "Title"}, {Key: "Years", Values: []string{"2", " 3"}}}
	if table.Title != "Ace" || table.Category != "" || !reflect.DeepEqual(table.Rows(), rows) {
		t.Errorf("table: %+v", table)
	}
	if got := table.Premise(); got != "title: Ace; Years: 1; Title: ; Years: 2, 3;" {
		t.Errorf("premise: %s", got)
	}
	examples := []dataset.Example{
		{ID: "dev:T1:1", TableID: "T1", Hypothesis: `He is "Ace".`, Label: "E", Extra: []dataset.Datum{{}}},
		{ID: "dev:T1:2", TableID: "T1", Hypothesis: "Two\nlines", Label: "N", Extra: []dataset.Datum{{Text: "x"}}},
	}
	if !reflect.DeepEqual(data.Splits[0].Examples, examples) {
		t.Errorf("examples: %+v", data.Splits[0].Examples)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want, err := readWith(t, splitFile, clean[splitFile])
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{
		{splitFile, "\ufeff" + strings.ReplaceAll(clean[splitFile], "\n", "\r\n") + "\t\t\t\r\n\r\n"},
		{splitFile, "Table_ID\t Hypothesis\tLABEL\tnote\t\nT1 \tHe is \"Ace\".\tE\t\t\n\nT1\t\"Two\nlines\"\tN\tx"},
		{tableFile, "\ufeff" + clean[tableFile] + "\r\n"},
		{categoryFile, "category\ttable_id\nPerson \tT1\nPerson\tT1\n"},
	} {
		if got, err := readWith(t, c[0], c[1]); err != nil || got.Hash(got.Splits[0]) != want.Hash(want.Splits[0]) {
			t.Errorf("%q: got %+v, %v", c[1], got, err)
		}
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{splitFile, "", "has no split"},
		{splitFile, columns, "has no examples"},
		{splitFile, "table\thypothesis\tlabel\nT1\ta\tE\n", `no column "table_id"`},
		{splitFile, columns + "T1\ta\tE\n", "line 2: 3 cells, but the header has 4"},
		{splitFile, columns + "T1\ta\tb\tE\tx\n", "line 2: 5 cells"},
		{splitFile, columns + "T1\ta\tE\t\nT2\ta\tE\t\n", "line 3: table T2 is missing"},
		{splitFile, columns + "../T1\ta\tE\t\n", `table_id "../T1"`},
		{tableFile, "{\n\"title\": [\"a\"],\n}", "T1.json, line 3"},
		{tableFile, `{"title": ["a"]} {}`, "T1.json, line 1"},
		{tableFile, `["a"]`, "not an object"},
		{tableFile, `{"title": ["a", "b"]}`, `"title" has 2 values`},
		{tableFile, `{"title": ["a"], "Pages": [214]}`, `"Pages" is not such a list`},
		{tableFile, `{"title": ["a"], "Pages": [null]}`, `"Pages" is not such a list`},
		{categoryFile, clean[categoryFile] + "T1\tCity\n", `line 3: table T1 is both "Person" and "City"`},
	} {
		if _, err := readWith(t, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: got %v, want %s", c[1], err, c[2])
		}
	}
}

func TestPublishedInfoTabS(t *testing.T) {
	data, err := readAll(testenv.Corpora(t, "infotabs"))
	if err != nil {
		t.Fatal(err)
	}
	if train, dev := len(data.Splits[0].Examples), len(data.Splits[1].Examples); train != 16538 || dev != 1800 {
		t.Errorf("%d train and %d dev examples", train, dev)
	}
	if premise := data.Tables["T1628"].Premise(); !strings.Contains(premise, "Years active: 2001-present;") || !strings.Contains(premise, "Years active: 2007-present;") {
		t.Errorf("T1628 lost a row: %s", premise)
	}
}
