package records

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	pieces := []string{"=", "+", "-", "@", "'", `"`, ",", ";", "\t", "\n", " ", "007", "1e5", "Ö", "_x0041_", "_x005F_", "_", "<&", `\`}
	random := rand.New(rand.NewPCG(1, 2))
	text := func() (cell string) {
		for range random.IntN(5) {
			cell += pieces[random.IntN(len(pieces))]
		}
		return cell
	}
	var cells [][]string
	for range 1000 {
		cells = append(cells, []string{"id", text(), text()})
	}
	for _, extension := range []string{".csv", ".tsv", ".xlsx", ".jsonl", ".json"} {
		var file bytes.Buffer
		if err := Encode(&file, extension, New([]string{"a", "b", "c"}, cells)); err != nil {
			t.Fatal(err)
		}
		sheet, err := Parse("f"+extension, file.Bytes())
		if err != nil || len(sheet.Rows) != len(cells) {
			t.Fatalf("%s: %d rows, %v", extension, len(sheet.Rows), err)
		}
		for i, row := range sheet.Rows {
			if !reflect.DeepEqual(row.Cells, cells[i]) {
				t.Fatalf("%s: got %q, want %q", extension, row.Cells, cells[i])
			}
		}
	}
}

func TestCSVHasNoFormula(t *testing.T) {
	var file strings.Builder
	err := Encode(&file, ".csv", New([]string{"=a"}, [][]string{{"+1+1"}, {"@SUM(A1)"}, {"\t=1"}, {"-1.5"}, {"-"}, {"'tis"}}))
	if want := "\uFEFF'=a\n'+1+1\n'@SUM(A1)\n'\t=1\n-1.5\n-\n'tis\n"; err != nil || file.String() != want {
		t.Errorf("got %q, %v", file.String(), err)
	}
}

func TestWorkbookRefusesWhatItWouldCut(t *testing.T) {
	err := Encode(&bytes.Buffer{}, ".xlsx", New([]string{"a"}, [][]string{{strings.Repeat("x", 40000)}}))
	if err == nil || !strings.Contains(err.Error(), "row 2") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyOurOwnGuardIsTakenOff(t *testing.T) {
	for text, want := range map[string]string{
		"\uFEFFa,b\n'=1+1,x\n":     "=1+1",
		"a,b\n'=1+1,x\n":           "'=1+1",
		"\uFEFFa,b\r\n'=1+1,x\r\n": "'=1+1",
		"\uFEFFa,b\n'=1+1,=2+2\n":  "'=1+1",
	} {
		path := filepath.Join(t.TempDir(), "a.csv")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if sheet, err := Read(path); err != nil || sheet.Rows[0].Cells[0] != want {
			t.Errorf("%q: got %q, %v", text, sheet.Cells(), err)
		}
		if sheet, err := Parse(path, []byte(text)); err != nil || sheet.Rows[0].Cells[0] != "=1+1" {
			t.Errorf("%q, sent back: got %q, %v", text, sheet.Cells(), err)
		}
	}
}

func TestJSONKeepsItsFrame(t *testing.T) {
	for _, text := range []string{"{\"a\":1}\n", "[\n{\"a\":1}\n]\n", "{\"data\": [\n{\"a\":1}\n]}\n"} {
		sheet, err := Parse("a.json", []byte(text))
		var file strings.Builder
		if err != nil || Encode(&file, ".json", sheet) != nil || file.String() != text {
			t.Errorf("%q: got %q, %v", text, file.String(), err)
		}
	}
}

func TestQuoteKeepsAnyTextOnOneLine(t *testing.T) {
	for text, want := range map[string]string{
		"<a> & \"b\"\\\t\n\r\x00":    `"<a> & \"b\"\\\t\n\u000d\u0000"`,
		"£5 — 東京\u0085\u2028\u2029ع": `"£5 — 東京\u0085\u2028\u2029ع"`,
		"a\xe2":                      "\"a\uFFFD\"",
	} {
		if got := Quote(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
