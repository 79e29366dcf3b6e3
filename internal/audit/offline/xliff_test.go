package offline

import (
	"fmt"
	"strings"
	"testing"
)

func TestALongXLIFFKeepsEveryUnitInOrder(t *testing.T) {
	units := make([]Unit, 5*unitsAtOnce)
	for i := range units {
		units[i] = Unit{From: "en", Lang: []string{"de", "fr"}[i%2], ID: fmt.Sprint(i / 2), Source: "a", Translation: "old"}
	}
	var file strings.Builder
	if err := Write(&file, "r.xlf", units); err != nil {
		t.Fatal(err)
	}
	reviews, err := Read("r.xlf", []byte(strings.ReplaceAll(file.String(), ">old<", ">new<")))
	if err != nil || len(reviews) != len(units) {
		t.Fatalf("got %d reviews, %v", len(reviews), err)
	}
	for i, r := range reviews {
		if half := len(units) / 2; r.Lang != []string{"de", "fr"}[i/half] || r.ID != fmt.Sprint(i%half) || !r.Edited || r.Translation != "new" {
			t.Fatalf("review %d is %+v", i, r)
		}
	}
}
