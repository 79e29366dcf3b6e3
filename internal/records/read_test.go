package records

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestEveryWayOfSavingGivesTheSameRows(t *testing.T) {
	want := [][]string{{"T1", `"Help!" is 5,5 ft; or so`}, {"T2", ""}}
	for _, test := range []struct{ name, text string }{
		{"a.csv", "id,claim\nT1,\"\"\"Help!\"\" is 5,5 ft; or so\"\nT2,\n"},
		{"a.csv", "\uFEFFID;Claims\r\n\r\nT1;\"\"\"Help!\"\" is 5,5 ft; or so\"\r\n;\r\nT2;"},
		{"a.csv", "sep=;\nid;claim\nT1;\"\"\"Help!\"\" is 5,5 ft; or so\"\nT2;\n"},
		{"a.csv", "Claims, 2020\n,,,\n,Id,Hypothesis,\n,T1,\"\"\"Help!\"\" is 5,5 ft; or so\",\n,T2,,\n"},
		{"a.csv", "id, claim\nT1, \"\"\"Help!\"\" is 5,5 ft; or so\"\nT2, \n"},
		{"a.tsv", " id \tCLAIM\nT1\t\"Help!\" is 5,5 ft; or so\nT2\t\n"},
		{"a.txt", "Claims\nid\tclaim\nT1\t\"Help!\" is 5,5 ft; or so\nT2\t\n"},
		{"a.jsonl", `{"ID":"T1","claim":"\"Help!\" is 5,5 ft; or so"}` + "\r\n\n" + `{"ID":"T2"}`},
		{"a.json", `{"data": [{"id":"T1","claim":"\"Help!\" is 5,5 ft; or so"}, {"id":"T2"}]}`},
		{"-", `{"id":"T1","claim":"\"Help!\" is 5,5 ft; or so"}{"claim":null,"id":"T2"}`},
		{"a.json", "[\n {\"id\": \"T1\",\n  \"claim\": \"\\\"Help!\\\" is 5,5 ft; or so\"},\n {\"id\": \"T2\"}\n]"},
	} {
		sheet, err := Parse(test.name, []byte(test.text), "id", "hypothesis|claim")
		if err != nil || !slices.Equal(sheet.Columns, []string{"id", "hypothesis"}) || !reflect.DeepEqual(sheet.Cells(), want) {
			t.Errorf("%q: got %q %q, %v", test.text, sheet.Columns, sheet.Cells(), err)
		}
	}
}

func TestSheetsWithNoRequiredColumn(t *testing.T) {
	for text, want := range map[string][][]string{
		"Rivers\nname;km\nEbro;9,3\nPo;6,5\n": {{"Rivers"}, {"name", "km"}, {"Ebro", "9,3"}, {"Po", "6,5"}},
		",value\nmass,3\n":                    {{"index", "value"}, {"mass", "3"}},
		"a#b\nx, y#1\nz#2\n":                  {{"a", "b"}, {"x, y", "1"}, {"z", "2"}},
		"a|b\nx|1\n":                          {{"a", "b"}, {"x", "1"}},
		"no #,b\n#1,x\n":                      {{"no #", "b"}, {"#1", "x"}},
		"tag\n#a\n#b\n":                       {{"tag"}, {"#a"}, {"#b"}},
		",name\n0,Ebro\n":                     {{"index", "name"}, {"0", "Ebro"}},
		"name\n\"Ebro, the\"\nPo\n":           {{"name"}, {"Ebro, the"}, {"Po"}},
		"a\tb\n\"open\tx\ny\t\"two\nlines\"":  {{"a", "b"}, {`"open`, "x"}, {"y", "two\nlines"}},
	} {
		sheet, err := Parse("a.csv", []byte(text))
		if err != nil || !reflect.DeepEqual(sheet.asGrid().Cells(), want) {
			t.Errorf("%q: got %q, %v", text, sheet.asGrid().Cells(), err)
		}
	}
}

func TestFaultsAreNamedByLine(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"a.csv", "\n", "a.csv is empty"},
		{"a.csv", "x,y\n1,2\n", `a.csv: no column "id" among ["x" "y"]`},
		{"a.csv", "id,y\n1,2,3\n4,5\n6\n", "line 2: 3 cells.*\na.csv, line 4: 1 cells"},
		{"a.csv", "id,y,y\n1,2,3\n", `line 1: column 3 is called "y"`},
		{"a.csv", "id,Flow,,Sea\n,spring,autumn,\n1,2,3,4\n", `line 1: column 3 has no name.*two rows, join them into one, with names such as "Flow autumn"`},
		{"a.csv", "id,Flow,Flow\n,spring,autumn\n1,2,3\n", `line 1: column 3 is called "Flow".*such as "Flow autumn"`},
		{"a.csv", "id,ID\n1,2\n", `could both be id`},
		{"a.csv", "id,y\n1,\"cut\n", `line 2: the cell "\"cut" starts with "`},
		{"a.tsv", "id\ty\n1\t\"a\n2\tb\"\n", `line 2: a cell starts with " and runs on to line 3`},
		{"a.csv", "id,y\n1,\xd6l\n", "line 2: not UTF-8"},
		{"a.jsonl", "{\"id\":1}\n{\"id\":\n{\"id\":3}\n{'id':4}\n", "line 2: not valid JSON.*\na.jsonl, line 4: not valid"},
		{"a.json", "[{\"id\":1},\n 2]", "line 2: 2 is not a JSON object"},
		{"a.jsonl", `{"id":1,"id":2}`, `"id" comes twice`},
		{"a.jsonl", `{"id":"\ud83d!"}`, `\ud83d is half of a character`},
		{"a.jsonl", `{"id":` + strings.Repeat("[", 40) + strings.Repeat("]", 40) + "}", "limit of 32 levels"},
		{"a.xlsx", "id\n1\n", "not an xlsx workbook"},
		{"a.parquet", "PAR1", "not a whole Parquet file"},
	} {
		_, err := Parse(test.name, []byte(test.text), "id")
		for part := range strings.SplitSeq(test.want, ".*") {
			if err == nil || !strings.Contains(err.Error(), part) {
				t.Errorf("%q: got %v, want %s", test.text, err, part)
			}
		}
	}
}

func TestJSONKeepsDigitsOrderAndTypes(t *testing.T) {
	const line = `{"z":12345678901234567890,"y":1.50,"x":{"b":1,"a":[true]},"w":null,"v":"7 <b> 😀"}` + "\n" + `{"v":""}` + "\n"
	sheet, err := Parse("a.jsonl", []byte(strings.Replace(line, "😀", `\ud83d\ude00`, 1)))
	var written strings.Builder
	if err := errors.Join(err, Encode(&written, ".jsonl", sheet)); err != nil || written.String() != line {
		t.Errorf("got %s, %v", written.String(), err)
	}
}

func TestParquetFromPyArrow(t *testing.T) {
	const want = `{"text":"Öl","long":18446744073709551615,"float":0.1,"decimal":-1.50,"date":"1899-02-03","time":"2020-01-02T03:04:05","bool":true,` +
		`"rows":[{"key":"b","values":["1",null]},{"key":"a","values":[]},{"key":null,"values":null}],"map":{"z":["1","2"],"a":[]},"grid":{"z":[[1,2],[3]],"a":"x"}}
{"text":null,"long":0,"float":null,"decimal":null,"date":null,"time":"2020-01-02T00:00:00","bool":false,"rows":[],"map":null,"grid":null}
`
	sheet, err := Read("testdata/types.parquet")
	var written strings.Builder
	if err := errors.Join(err, Encode(&written, ".jsonl", sheet)); err != nil || written.String() != want {
		t.Errorf("got %s, %v", written.String(), err)
	}
}

func TestWorkbookFromOpenpyxl(t *testing.T) {
	sheet, err := Read("testdata/cells.xlsx", "want", "cell")
	if err != nil || sheet.Title != "A title" || len(sheet.Rows) != 19 {
		t.Fatalf("got %q, %d rows, %v", sheet.Title, len(sheet.Rows), err)
	}
	for _, row := range sheet.Rows {
		if row.Cells[0] != row.Cells[1] || row.Cells[2] != "merged" {
			t.Errorf("%s: %q", sheet.Where(row), row.Cells)
		}
	}
	for path, want := range map[string]string{"testdata/cells.xlsx": "could both be the one", "testdata/formula.xlsx": "cell A2 has the formula =1+1"} {
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestASmallWorkbookWithFarCellsIsRefused(t *testing.T) {
	file := excelize.NewFile()
	stream, _ := file.NewStreamWriter("Sheet1")
	for r := range 400 {
		_ = stream.SetRow(fmt.Sprint("XFD", r+1), []any{""})
	}
	_ = stream.Flush()
	data, _ := file.WriteToBuffer()
	if _, err := Parse("a.xlsx", data.Bytes()); err == nil || !strings.Contains(err.Error(), "limit of 5 million cells") {
		t.Errorf("got %v", err)
	}
}
