package own

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/splitfile"
	"xinfotabs/internal/problem"
	"xinfotabs/internal/records"
)

// folder writes the files of a txtar. A workbook is given as CSV, with a form feed before each sheet's name.
func folder(t testing.TB, archive string) string {
	dir := t.TempDir()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		if strings.HasSuffix(file.Name, ".xlsx") {
			var sheets []records.Sheet
			for _, part := range strings.Split(string(file.Data), "\f")[1:] {
				name, text, _ := strings.Cut(part, "\n")
				sheet, _ := records.Parse("a.csv", []byte(text))
				sheet.Name = name
				sheets = append(sheets, sheet)
			}
			var book bytes.Buffer
			_ = records.EncodeWorkbook(&book, sheets...)
			file.Data = book.Bytes()
		}
		save(t, filepath.Join(dir, file.Name), file.Data)
	}
	return dir
}

func save(t testing.TB, path string, data []byte) {
	_ = os.MkdirAll(filepath.Dir(path), 0o777)
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

func read(dir string, options dataset.Options) (dataset.Dataset, error) {
	source, err := open(dir, options)
	if err != nil {
		return dataset.Dataset{}, err
	}
	var problems problem.List
	data := source.Read(source.Splits(), &problems)
	return data, problems.Err()
}

func written(t testing.TB, data dataset.Dataset) string {
	t.Helper()
	all, err := files("de", data)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for name, write := range all {
		var file bytes.Buffer
		if err := write(&file); err != nil {
			t.Fatal(err)
		}
		save(t, filepath.Join(dir, name), file.Bytes())
	}
	return dir
}

func outline(data dataset.Dataset) string {
	var lines []string
	for _, split := range data.Splits {
		for _, id := range split.TableIDs() {
			lines = append(lines, fmt.Sprintf("%s %s [%s] %s", split.Name, id, data.Tables[id].Category, data.Tables[id].Premise()))
		}
		for _, e := range split.Examples {
			lines = append(lines, strings.TrimSpace(e.ID+" "+e.Hypothesis+" "+e.Label))
		}
	}
	return strings.Join(lines, "\n")
}

const (
	infobox    = "dev T [] title: Ebro; Mouth: Sea, Delta; Km: 930;"
	relational = "dev T [] title: Rivers;\nName: Ebro; Km: 930; Sea: Med;\nName: Po; Km: 652; Sea: Adria;"
	claim      = "\ndev:T:1 Long. E"
	claims     = "-- dev.csv --\ntable_id,claim,label\nT,Long.,E\n"
)

func inRecord(fields string) string {
	return "-- dev.jsonl --\n" + `{"table_id":"T",` + fields + `,"hypothesis":"Long.","label":"E"}` + "\n"
}

var shapes = map[string]struct{ files, want string }{
	"object":         {inRecord(`"table":{"title":["Ebro"],"Mouth":["Sea","Delta"],"Km":930}`), infobox + claim},
	"keyed rows":     {inRecord(`"title":"Ebro","rows":[{"key":"Mouth","values":["Sea","Delta"]},{"key":"Km","values":["930"]}]`), infobox + claim},
	"pairs":          {inRecord(`"table":{"title":"Ebro","rows":[["Mouth",["Sea","Delta"]],["Km","930"]]}`), infobox + claim},
	"ragged lists":   {inRecord(`"table":[["title","Ebro"],["Mouth","Sea","Delta"],["Km","930"]]`), infobox + claim},
	"lists by field": {inRecord(`"title":"Ebro","rows":{"key":["Mouth","Km"],"values":[["Sea","Delta"],["930"]]}`), infobox + claim},
	"JSON in CSV": {"-- dev.csv --\nTable ID;Premise;Statement;Label\nT;" + `"{""title"":""Ebro"",""Mouth"":[""Sea"",""Delta""],""Km"":930}"` + ";Long.;E\n",
		infobox + claim},
	"header and rows": {inRecord(`"table":{"caption":"Rivers","header":["Name","Km","Sea"],"rows":[["Ebro",930,"Med"],["Po",652,"Adria"]]}`), relational + claim},
	"header beside":   {inRecord(`"caption":"Rivers","header":["Name","Km","Sea"],"rows":[["Ebro",930,"Med"],["Po",652,"Adria"]]`), relational + claim},
	"lines":           {inRecord(`"title":"Rivers","table":[["Name","Km","Sea"],["Ebro",930,"Med"],["Po",652,"Adria"]]`), relational + claim},
	"objects":         {inRecord(`"title":"Rivers","table":[{"Name":"Ebro","Km":930,"Sea":"Med"},{"Name":"Po","Km":652,"Sea":"Adria"}]`), relational + claim},
	"hashed":          {inRecord(`"table_caption":"Rivers","table_text":"Name#Km#Sea\nEbro#930#Med\nPo#652#Adria\n"`), relational + claim},
	"tables beside": {claims + "-- tables.jsonl --\n" + `{"id":"T","infobox":{"title":"Ebro","Mouth":["Sea","Delta"],"Km":930},"url":"a~b"}` + "\n",
		infobox + claim},
	"long":               {claims + "-- tables.tsv --\ntable_id\tkey\tvalue\tnote\nT\ttitle\tEbro\t\nT\tMouth\tSea\ta\n\tMouth\tDelta\t\nT\tKm\t930\t\n", infobox + claim},
	"wide":               {claims + "-- tables.jsonl --\n" + `{"table_id":"T","title":"Ebro","Mouth":["Sea","Delta"],"Km":930}` + "\n", infobox + claim},
	"grid":               {claims + "-- tables/T.csv --\nRivers\nName,Km,Sea\nEbro,930,Med\nPo,652,Adria\n", relational + claim},
	"objects in files":   {claims + "-- tables/T.json --\n" + `{"title":"Ebro","Mouth":["Sea","Delta"],"Km":930}` + "\n", infobox + claim},
	"tables by id":       {claims + "-- tables.json --\n" + `{"T":{"title":"Ebro","Mouth":["Sea","Delta"],"Km":930}}` + "\n", infobox + claim},
	"wide, by id":        {claims + "-- tables.jsonl --\n" + `{"id":"T","title":"Ebro","Mouth":["Sea","Delta"],"Km":930}` + "\n", infobox + claim},
	"wide, by id in CSV": {claims + "-- tables.csv --\nid,title,Km\nT,Ebro,930\n", "dev T [] title: Ebro; Km: 930;" + claim},
	"wide, with no ids": {"-- a.jsonl --\n" + `{"title":["Ebro"],"Mouth":["Sea"]}` + "\n" + `{"title":["Po"],"Km":["652"]}` + "\n",
		"train train_1 [] title: Ebro; Mouth: Sea;\ntrain train_2 [] title: Po; Km: 652;"},
	"a file whose keys repeat":           {"-- T.json --\n{\n" + `"A":["x"], "A":["y"]}` + "\n", "train T [] A: x; A: y;"},
	"a file of lines":                    {"-- T.json --\n" + `[["A","B","C"],["x",1,"y"]]` + "\n", "train T [] A: x; B: 1; C: y;"},
	"a file's name is no title":          {inRecord(`"table":{"name":"csv/1.tsv","header":["A"],"rows":[["x"]]}`), "dev T [] A: x;" + claim},
	"a grid whose headers repeat":        {"-- T.csv --\nHome,Score,Away,Score\nx,1,y,2\n", "train T [] Home: x; Score: 1; Away: y; Score: 2;"},
	"one record, with a colon in its id": {"-- dev.json --\n" + `{"table_id":"wd:Q1","table":{"A":"x"},"claim":"Long."}` + "\n", "dev wd:Q1 [] A: x;\ndev:wd:Q1:1 Long."},
	"text alone":                         {"-- dev.jsonl --\n" + `{"table":{"A":"x"},"text":"Long."}` + "\n", "dev dev_1 [] A: x;\ndev:dev_1:1 Long."},
	"workbook": {"-- a.xlsx --\n\fTables\ntable_id,title,key,value\nT,Ebro,Mouth,Sea\nT,Ebro,Mouth,Delta\nT,Ebro,Km,930\n\fdev\ntable_id,claim,label\nT,Long.,E\n",
		infobox + claim},
	"splits in one object": {"-- all.json --\n" + `{"version": 2,
"train": [
{"table":{"A":"x"},"claim":"One."},
{"table":{"A":"x"},"claim":"Two."}
],
"validation": [
{"table":{"B":"y"},"claim":"Three."}
]}
`, "train train_1 [] A: x;\ntrain:train_1:1 One.\ntrain:train_1:2 Two.\nvalidation validation_1 [] B: y;\nvalidation:validation_1:1 Three."},
	"wide, and a split in one object": {"-- all.json --\n" + `{"tables": [
{"table_id":"T","title":"Ebro","Mouth":["Sea","Delta"],"Km":930}
],
"dev": [
{"table_id":"T","claim":"Long.","label":"E"}
]}
`, infobox + claim},
	"grid alone": {"-- films.csv --\nTitle,Category,Question\nUp,Cartoon,\n", "train films [] Title: Up; Category: Cartoon; Question: ;"},
	"no ids, a split column, a bare table": {"-- all.jsonl --\n" +
		`{"split":"test","category":"River","table":{"A":"x","A":""},"claim":"One.","n":1.50}` + "\n" +
		`{"split":"dev","table":{"B":null},"claim":"Two.","n":null}` + "\n" +
		`{"split":"test","category":"River","table":{"A":"x","A":""},"claim":"Three.","n":2}` + "\n" +
		`{"split":"dev","table":{"C":"y"},"claim":null,"n":null}` + "\n",
		"dev dev_2 [] C: y;\ndev dev_1 [] B: ;\ndev:dev_1:1 Two.\ntest test_1 [River] A: x; A: ;\ntest:test_1:1 One.\ntest:test_1:2 Three."},
	"shards": {"-- data/train-00000-of-00002.jsonl --\n" + `{"tid":7,"table":{"A":"x"},"claim":"One.","label":1}` + "\n" +
		"-- data/train-00001-of-00002.jsonl --\n" + `{"tid":7,"table":{"A":"x"},"claim":"Two.","label":0,"rows_used":[1]}` + "\n",
		"train 7 [] A: x;\ntrain:7:1 One. 1\ntrain:7:2 Two. 0"},
}

func TestEachShapeIsReadAndWrittenBack(t *testing.T) {
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			dir := folder(t, shape.files)
			data, err := read(dir, dataset.Options{})
			if got := outline(data); err != nil || got != shape.want {
				t.Fatalf("got\n%s\n%v", got, err)
			}
			back := written(t, data)
			for _, file := range txtar.Parse([]byte(shape.files)).Files {
				got, _ := os.ReadFile(filepath.Join(back, file.Name))
				text := strings.ReplaceAll(strings.TrimPrefix(string(got), "\uFEFF"), `\u007e`, "~")
				if !strings.HasSuffix(file.Name, ".xlsx") && text != string(file.Data) {
					t.Errorf("%s came back as\n%s", file.Name, got)
				}
			}
			// What is written of a translation reads as that translation. The wide form keeps its keys.
			translated := data.WithTexts(func(s dataset.Segment) string {
				if strings.Trim(s.Text, "0123456789") == "" || strings.HasPrefix(name, "wide") && s.Kind == dataset.Key {
					return s.Text
				}
				return s.Text + ` "ä~`
			})
			again, err := read(written(t, translated), dataset.Options{})
			if err != nil || outline(again) != outline(translated) {
				t.Errorf("the translation came back as\n%s\n%v", outline(again), err)
			}
		})
	}
}

func TestOutputInsideTheDatasetIsNotRead(t *testing.T) {
	data, err := read(folder(t, shapes["grid"].files+"-- flat/.xinfotabs-export --\n-- flat/de/dev.csv --\n\"cut\n"), dataset.Options{})
	if err != nil || outline(data) != shapes["grid"].want {
		t.Errorf("got\n%s\n%v", outline(data), err)
	}
}

func TestACoverSheetIsLeftOutWithARemark(t *testing.T) {
	data, err := read(folder(t, "-- a.xlsx --\n\fCover\nAbout\nRivers\n\fData\ntable_id,title,key,value\nT,Po,A,x\nT, Po ,B,y\n"), dataset.Options{})
	if err != nil || outline(data) != "train T [] title: Po; A: x; B: y;" || !strings.Contains(fmt.Sprint(data.Remarks), `"Cover"`) {
		t.Errorf("got %s, %q, %v", outline(data), data.Remarks, err)
	}
}

func TestWhatIsNotReadOrNotTranslatedIsRemarkedOn(t *testing.T) {
	data, err := read(folder(t, "-- a.csv --\nProperty,Value,Unit,Note\nMass,3,kg,when it is wet\n-- dev.txt --\n-- README.txt --\n"), dataset.Options{})
	if got := strings.Join(data.Remarks, "\n"); err != nil || !strings.Contains(got, "1 files, such as dev.txt") || !strings.Contains(got, `columns ["Note"]`) {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestParquetKeepsItsTypes(t *testing.T) {
	text := dataset.Column{Name: "key"}
	row := dataset.Column{Type: dataset.Struct, Fields: dataset.Columns{text, {Name: "value"}}}
	others := dataset.Columns{{Name: "claim"}, {Name: "label", Type: dataset.Int8}, {Name: "seen", Type: dataset.LocalTimestamp}}
	for table, column := range map[string]dataset.Column{
		`[{"key":"A","value":"x"}]`: {Name: "table", Type: dataset.List, Fields: dataset.Columns{row}},
		`{"A":"x","B":null}`:        {Name: "table", Type: dataset.Struct, Fields: dataset.Strings("A", "B")},
	} {
		var file bytes.Buffer
		if err := splitfile.WriteColumns(&file, append(others, column), [][]dataset.Datum{{{Text: "One."}, {Text: "2"}, {Text: "2020-01-02T00:00:00"}, {Text: table}}}); err != nil {
			t.Fatal(err)
		}
		dir := t.TempDir()
		save(t, filepath.Join(dir, "dev.parquet"), file.Bytes())
		for range 2 {
			data, err := read(dir, dataset.Options{})
			if err != nil || outline(data) != "dev dev_1 [] A: x;\ndev:dev_1:1 One. 2" {
				t.Fatalf("got\n%s\n%v", outline(data), err)
			}
			if split := data.Splits[0]; split.Columns[2].Type != dataset.Int8 || split.Columns[3].Type != dataset.LocalTimestamp || split.Examples[0].Extra[0].Text != "2020-01-02T00:00:00" {
				t.Errorf("got %+v", split)
			}
			dir = written(t, data)
		}
	}
}

func TestClassNamesAreKept(t *testing.T) {
	label := dataset.Column{Name: "verdict", Type: dataset.Int64, Classes: []string{"no", "yes"}}
	var file bytes.Buffer
	if err := splitfile.WriteColumns(&file, append(dataset.Strings("table", "claim"), label), [][]dataset.Datum{{{Text: `{"A":"x"}`}, {Text: "One."}, {Text: "1"}}}); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	save(t, filepath.Join(dir, "dev.parquet"), file.Bytes())
	data, err := read(dir, dataset.Options{})
	if file.Reset(); err != nil || splitfile.Write(&file, data, data.Splits[0], nil) != nil {
		t.Fatal(err)
	}
	built, _ := records.Parse("dev.parquet", file.Bytes())
	exported, _ := records.Read(filepath.Join(written(t, data), "dev.parquet"))
	if !reflect.DeepEqual(built.Classes["label"], label.Classes) || !reflect.DeepEqual(exported.Classes["verdict"], label.Classes) {
		t.Errorf("got %q and %q", built.Classes, exported.Classes)
	}
}

func TestListsOfStatementsAreSpread(t *testing.T) {
	for _, fields := range []string{`"statements":["One.","Two."],"labels":[1,0]`, `"hypotheses":[{"text":"One.","label":1},{"text":"Two.","label":0}]`} {
		data, err := read(folder(t, "-- dev.jsonl --\n"+`{"table_id":"T","table":{"A":"x"},`+fields+"}"), dataset.Options{})
		if want := "dev T [] A: x;\ndev:T:1 One. 1\ndev:T:2 Two. 0"; err != nil || outline(data) != want {
			t.Errorf("%s: got\n%s\n%v", fields, outline(data), err)
		}
	}
}

func TestOptionsChooseWhatIsTranslated(t *testing.T) {
	const grid = "-- a.csv --\nSKU,Name,URL\nA1,Hat,x\n"
	const own = "-- a.jsonl --\n" + `{"ctx":{"Code":"A1","Use":"Hat"},"s":"Warm.","why":"Wool.","by":"Bo"}`
	named := map[string]string{"table": "ctx", "hypothesis": "S"}
	for _, test := range []struct {
		files   string
		options dataset.Options
		want    []string
	}{
		{grid, dataset.Options{Translate: []string{"name"}}, []string{"", "Name", "Hat"}},
		{grid, dataset.Options{Keep: []string{"sku", "url"}}, []string{"", "Name", "Hat"}},
		{own, dataset.Options{Columns: named, Keep: []string{"code"}, Translate: []string{"why"}}, []string{"", "Code", "Use", "Hat", "Warm.", "Wool."}},
	} {
		data, err := read(folder(t, test.files), test.options)
		var got []string
		for _, segment := range data.Segments() {
			got = append(got, segment.Text)
		}
		if err != nil || !reflect.DeepEqual(got, test.want) {
			t.Errorf("%+v: got %q, %v", test.options, got, err)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for _, test := range []struct {
		files, want string
		options     dataset.Options
	}{
		{files: claims + "U,Two.,E\n", want: `dev.csv, line 2: no table has the id "T".*dev.csv, line 3: no table has the id "U"`},
		{files: inRecord(`"table":{"A":"x"}`) + `{"table_id":"T","table":{"A":"y"},"hypothesis":"B."}`, want: `line 2: the table "T" differs.*dev.jsonl, line 1`},
		{files: inRecord(`"table":{"A":{"B":"x"}}`), want: `line 1: the table has {"B":"x"} where a text belongs`},
		{files: inRecord(`"table":"{'A': 'x'}"`), want: `line 1: the column "table" has.*not JSON`},
		{files: inRecord(`"table":"#,Name\n1,Ebro\n"`), want: `line 1: the table is the text "#,Name.*give it as JSON`},
		{files: inRecord(`"table":"| # | Name |\n|-|-|"`), want: `line 1: the table is the text`},
		{files: "-- a.csv --\ntable_id,claim,claim\nT,a,b\n", want: `line 1: column 3 is called "claim"`},
		{files: claims + "-- t.csv --\ntable_id,A\nT,x\ndev:T:1,y\n", want: `would have the id "dev:T:1"`},
		{files: "-- a.csv --\na,b,c,d\n" + strings.Repeat("1,,,\n", dataset.MostPlaces/4), want: `a.csv: the table is over the limit`},
		{files: claims + "-- T.xls --\n", want: `no table has the id "T".*such as T.xls`},
		{files: "-- a.json --\n" + `{"T":{"A":{"B": "x"}}}`, want: `under "T", the table has {"B":"x"}`},
		{files: "-- a.csv --\npremise,hypothesis,label\nText.,One.,E\n", want: `no table for them.*--column table=NAME`},
		{files: "-- a.csv --\ntable_id,title,key,value\nT,A,k,v\nT,B,k,v\n", want: `line 3: the title is "B".*give a table one title`},
		{files: "-- a.csv --\ntable_id,line,label\nT,One.,E\n", want: `--column hypothesis=NAME`},
		{files: "-- a.jsonl --\n" + `{"id":1,"table":{},"line":"One."}{"id":1,"table":{},"line":"Two."}`, want: `the table "1" differs`},
		{files: "-- a.json --\n" + `{"a":{"0":1},"b":{"0":2}}`, want: `orient="records"`},
		{files: "-- a.json --\n" + `{"train":[{"table":{},"claim":"A."}],"dev":[null,{"table":{},"claim":"B."}]}`, want: `a.json: the split "dev" is [null,.*not a list of records`},
		{files: "-- a.json --\n" + `{"train":[{"table":{},"claim":"A."}],"dev":{"table":{},"claim":"B."}}`, want: `a.json: the split "dev" is {"table".*not a list of records`},
		{files: "-- a.json --\n\n" + `{"dev":[{"table":{},"claim":"A."},` + "\n" + `{"table":3,"claim":"B."}]}`, want: `a.json, list "dev", line 3: the table is 3`},
		{files: "-- a.xlsx --\n\fdev\ntable_id,claim\nT,a\n", want: `sheet "dev", row 2: no table has the id "T"`},
		{files: "-- a.csv --\na,b\n", want: `has a header but no records`},
		{files: "-- a.csv --\na,b\n1,2\n", want: `no file has that column.*["a" "b"]`, options: dataset.Options{Columns: map[string]string{"key": "c"}}},
		{files: "-- a.csv --\na,b\n1,2\n", want: `choose the role from`, options: dataset.Options{Columns: map[string]string{"c": "a"}}},
		{files: "-- a.csv --\na,b\n1,2\n", want: `no column or key "c"`, options: dataset.Options{Keep: []string{"c"}}},
	} {
		_, err := read(folder(t, test.files), test.options)
		for part := range strings.SplitSeq(test.want, ".*") {
			if err == nil || !strings.Contains(err.Error(), part) {
				t.Errorf("%.200s\ngot %v, want %s", test.files, err, part)
			}
		}
	}
}
