package problem

import (
	"strings"
	"testing"
)

func TestAFileFullOfFaultsBuriesNoOther(t *testing.T) {
	var full, all List
	for line := range MostListed + 7 {
		full.At("a.csv", line+1, "wrong")
	}
	all.At("b.csv", 9, "late")
	all.At("b.csv", 2, "early")
	if all.Note(nil) || !all.Note(full.Err()) {
		t.Error("Note does not tell an error from none")
	}
	const end = "a.csv, line 50: wrong\na.csv: and 7 more\nb.csv, line 2: early\nb.csv, line 9: late"
	if got := all.Err().Error(); !strings.HasPrefix(got, "a.csv, line 1: wrong\n") || !strings.HasSuffix(got, end) {
		t.Error(got)
	}
}

func TestProblemsThatSayWhereTheyAreKeepTheirOrder(t *testing.T) {
	var list List
	for n := MostListed + 1; n > 0; n-- {
		list.Addf("row %d", n)
	}
	if got := list.Err().Error(); !strings.HasPrefix(got, "row 51\nrow 50\n") || !strings.HasSuffix(got, "row 2\nand 1 more") {
		t.Error(got)
	}
}
