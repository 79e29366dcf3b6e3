package splitfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/records"
)

type typed struct {
	dataset.Column
	texts []string
}

func of(kind dataset.Type, texts ...string) typed {
	return typed{dataset.Column{Name: string(kind) + "s", Type: kind}, texts}
}

func nested(name string, kind dataset.Type, fields ...dataset.Column) dataset.Column {
	return dataset.Column{Name: name, Type: kind, Fields: fields}
}

var everyType = []typed{
	{dataset.Column{Name: "id"}, []string{"", "007", "Öl\n"}},
	{dataset.Column{Name: "Title", Translated: true, Heading: new("")}, []string{"a"}},
	of(dataset.Bool, "true", "false"), of(dataset.Int8, "-128", "0"), of(dataset.Int64, "9007199254740993", "0"),
	of(dataset.Uint32, "4294967295"), of(dataset.Uint64, "18446744073709551615"),
	of(dataset.Float32, "0.1", "NaN"), of(dataset.Float64, "100000.0", "0.0", "1e+300", "-Inf", "0.30000000000000004"),
	of(dataset.Date, "1852-10-06", "2020-02-29"), of(dataset.Timestamp, "2020-01-02T03:04:05.5Z"), of(dataset.LocalTimestamp, "1900-01-02T03:04:05"),
	{dataset.Column{Name: "fine", Type: dataset.Timestamp, Unit: "ns"}, []string{"1960-01-02T03:04:05.123456789Z"}},
	of(dataset.Bytes, "", "AP8="), of(dataset.JSON, `{"a": [1, "b"]}`, `"1"`, "1"),
	{nested("lists", dataset.List, nested("", dataset.List, dataset.Column{})), []string{`[]`, `[[]]`, `[null,["<a>",null,""],[],["\""]]`}},
	{nested("marks", dataset.List, nested("", dataset.Struct, of(dataset.Int32).Column, nested("a", dataset.List, dataset.Column{Type: dataset.Date}))),
		[]string{`[{"int32s":0,"a":["2001-01-01","2002-02-02"]},null,{"int32s":null,"a":[]},{"int32s":2,"a":null}]`}},
}

func randomDataset(r *rand.Rand) dataset.Dataset {
	text := func() string { return []string{"", " a ", "Öl\n東京", `"|`, "b"}[r.IntN(5)] }
	choose := func() (columns dataset.Columns, data func() []dataset.Datum) {
		chosen := r.Perm(len(everyType))[:r.IntN(len(everyType))]
		for _, i := range chosen {
			columns = append(columns, everyType[i].Column)
		}
		return columns, func() (data []dataset.Datum) {
			for _, i := range chosen {
				if texts := everyType[i].texts; r.IntN(4) > 0 {
					data = append(data, dataset.Datum{Text: texts[r.IntN(len(texts))]})
				} else {
					data = append(data, dataset.Datum{Null: true})
				}
			}
			return data
		}
	}
	tableColumns, tableData := choose()
	data := dataset.Dataset{Layout: "any", Tables: map[string]dataset.Table{}, TableColumns: tableColumns, Notes: map[string]string{"a": text()}}
	for i := range 4 {
		rows := make([]dataset.Row, r.IntN(4))
		for i := range rows {
			rows[i] = dataset.Row{Key: text(), Values: []string{text(), text()}[:r.IntN(3)]}
		}
		table := dataset.Table{Cells: dataset.Infobox(rows)}
		if r.IntN(6) == 0 {
			table = dataset.Spanned([]dataset.Cell{{MoreColumns: 1, Text: text()}, {Row: 1, MoreRows: 2, Text: text()}, {Row: 1, Column: 1, Kept: true}}, r.IntN(3))
			table.Legend = text()
		}
		if table.TitleAt = r.IntN(3) - 1; table.TitleAt != dataset.NoTitle {
			table.Title = text()
		}
		table.ID, table.Category, table.Extra = fmt.Sprint("T", i), text(), tableData()
		data.Tables[table.ID] = table
	}
	for _, name := range []string{"train", "dev"} {
		extras, extraData := choose()
		label := dataset.Column{Name: dataset.LabelColumn, Type: []dataset.Type{dataset.String, dataset.Int64}[r.IntN(2)]}
		split := dataset.Split{Name: name, Columns: append(extras, label), Tables: []string{"T2", "T0", "T3", "T1"}}
		for range r.IntN(6) {
			e := dataset.Example{TableID: fmt.Sprint("T", r.IntN(4)), Hypothesis: text(), Unlabelled: r.IntN(3) == 0, Extra: extraData()}
			if !e.Unlabelled {
				e.Label = fmt.Sprint(r.IntN(2))
			}
			split.Examples = append(split.Examples, e)
		}
		split.Number()
		data.Splits = append(data.Splits, split)
	}
	return data
}

func written(t testing.TB, data dataset.Dataset, split dataset.Split, judge Judge) *bytes.Reader {
	t.Helper()
	var file bytes.Buffer
	if err := Write(&file, data, split, judge); err != nil {
		t.Fatal(err)
	}
	return bytes.NewReader(file.Bytes())
}

func TestAnySplitComesBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		data, schemas := randomDataset(r), map[string]bool{}
		for _, split := range data.Splits {
			file := written(t, data, split, nil)
			if got, err := read(file, file.Size()); err != nil || !reflect.DeepEqual(got, data.Only([]string{split.Name})) {
				t.Fatalf("%v\n got %+v\nwant %+v", err, got, data.Only([]string{split.Name}))
			}
			schemas[parquet.NewReader(file).Schema().String()] = true
		}
		if len(schemas) != 1 {
			t.Fatalf("the splits' schemas differ: %v", schemas)
		}
	}
}

func TestASheetHasTheRowsOfTheFile(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	judge := func(e dataset.Example) (*float64, []string) {
		return new(float64(len(e.Hypothesis)) / 7), strings.Fields(e.Hypothesis)
	}
	for range 60 {
		data := randomDataset(r)
		split := data.Splits[0]
		for i := range split.Examples {
			split.Examples[i].Premise = []string{"", "own"}[r.IntN(2)]
		}
		file, _ := io.ReadAll(written(t, data, split, judge))
		parsed, err := records.Parse("train.parquet", file)
		var got, want strings.Builder
		if err := errors.Join(err, records.Encode(&got, ".jsonl", Sheet(data, split, judge)), records.Encode(&want, ".jsonl", parsed)); err != nil || got.String() != want.String() {
			t.Fatalf("%v\n got %s\nwant %s", err, &got, &want)
		}
	}
}

func TestASheetRefusesTextThatIsNotUTF8(t *testing.T) {
	split := dataset.NewSplit("dev", []string{"table_id", "hypothesis"}, [][]string{{"A", "\xd6l"}})
	err := records.Encode(io.Discard, ".csv", Sheet(dataset.Dataset{Splits: []dataset.Split{split}}, split, nil))
	if err == nil || !strings.Contains(err.Error(), `dev:A:1: "\xd6l" is not UTF-8`) {
		t.Errorf("got %v", err)
	}
}

func TestWhatOtherReadersSee(t *testing.T) {
	split := dataset.NewSplit("dev", []string{"table_id", "hypothesis", "premise"}, [][]string{{"A", "a", "own"}, {"A", "b", "own"}, {"C", "c", "own"}})
	split.Tables, split.Examples[1].Premise = []string{"B"}, "set"
	data := dataset.Dataset{Splits: []dataset.Split{split}, Tables: map[string]dataset.Table{"A": {Title: "Ebro"}, "B": {Title: "Po"}, "C": {}}}
	file := written(t, data, split, func(e dataset.Example) (*float64, []string) { return new(0.5), []string{e.ID} })
	type seen struct {
		ID         string   `parquet:"id"`
		Premise    string   `parquet:"premise"`
		Hypothesis *string  `parquet:"hypothesis"`
		Label      *string  `parquet:"label"`
		Risk       float64  `parquet:"risk,optional"`
		Flags      []string `parquet:"flags,list"`
	}
	got, err := parquet.Read[seen](file, file.Size())
	want := []seen{
		{"dev:A:1", "title: Ebro;", new("a"), nil, 0.5, []string{"dev:A:1"}}, {"dev:A:2", "set", new("b"), nil, 0.5, []string{"dev:A:2"}},
		{"dev:C:1", "own", new("c"), nil, 0.5, []string{"dev:C:1"}}, {"dev:B:0", "title: Po;", nil, nil, 0.5, []string{"B"}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "dev.parquet")
	if err := parquet.WriteFile(path, []struct{ ID string }{{"a"}}); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path); !errors.Is(err, ErrForeign) {
		t.Errorf("another's file: %v", err)
	}
	data := randomDataset(rand.New(rand.NewPCG(1, 2)))
	content, _ := io.ReadAll(written(t, data, data.Splits[0], nil))
	if err := os.WriteFile(path, bytes.Replace(content, []byte(`"version":1`), []byte(`"version":9`), 1), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("a newer file: %v", err)
	}
}

func TestAnyColumnKeepsItsType(t *testing.T) {
	for _, want := range everyType[2:] {
		var file bytes.Buffer
		if err := WriteColumns(&file, dataset.Columns{want.Column}, [][]dataset.Datum{{{Text: want.texts[0]}}}); err != nil {
			t.Fatal(err)
		}
		got := ColumnOf(parquet.NewReader(bytes.NewReader(file.Bytes())).Schema().Fields()[0])
		if want.Type != dataset.JSON && !reflect.DeepEqual(got, want.Column) {
			t.Errorf("got %+v, want %+v", got, want.Column)
		}
	}
}

// FuzzFooter covers what this package trusts in a file. The rest is Parquet's own.
func FuzzFooter(f *testing.F) {
	data := randomDataset(rand.New(rand.NewPCG(3, 4)))
	content, _ := io.ReadAll(written(f, data, data.Splits[0], nil))
	start, path := bytes.Index(content, []byte(`{"version"`)), filepath.Join(f.TempDir(), "dev.parquet")
	f.Add(uint16(12), []byte(`"x"`))
	f.Fuzz(func(t *testing.T, at uint16, damage []byte) {
		damaged := bytes.Clone(content)
		copy(damaged[min(start+int(at), len(damaged)):], damage)
		if err := os.WriteFile(path, damaged, 0o666); err != nil {
			t.Fatal(err)
		}
		if got, err := Read(path); err == nil {
			got.Segments()
			got.Hash(got.Splits[0])
		}
	})
}

func TestLargeRowsMakeSmallGroups(t *testing.T) {
	examples := slices.Repeat([][]string{{"T", "a"}}, 50)
	data := dataset.Dataset{
		Tables: map[string]dataset.Table{"T": {ID: "T", Title: strings.Repeat("a", 1<<20)}},
		Splits: []dataset.Split{dataset.NewSplit("dev", []string{dataset.TableColumn, dataset.HypothesisColumn}, examples)},
	}
	var out bytes.Buffer
	if err := Write(&out, data, data.Splits[0], nil); err != nil {
		t.Fatal(err)
	}
	file, err := parquet.OpenFile(bytes.NewReader(out.Bytes()), int64(out.Len()))
	if err != nil || len(file.RowGroups()) != 5 || file.NumRows() != 50 {
		t.Errorf("got %d groups, %v", len(file.RowGroups()), err)
	}
}
