package output

import (
	"slices"
	"strings"
	"testing"
)

func TestSourcesAreReadAsWritten(t *testing.T) {
	ids, texts, err := ReadSources(writeRows(t, []Segment{{ID: "T1:title", Source: "a", Translation: "b", Machine: &Machine{Source: "c"}}, {ID: "T1:r0c0"}}), "de")
	if err != nil || !slices.Equal(ids, []string{"T1:title", "T1:r0c0"}) || !slices.Equal(texts, []string{"a", ""}) {
		t.Errorf("got %q, %q, %v", ids, texts, err)
	}
	type other struct {
		ID string `parquet:"id"`
	}
	if _, _, err := ReadSources(writeRows(t, []other{{"T1:title"}}), "de"); err == nil || !strings.Contains(err.Error(), "no column source") {
		t.Errorf("got %v", err)
	}
}
