package fewshot

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// A Summary counts what was kept, and why the rest was not.
type Summary struct {
	Limits   `json:"-"`
	Tables   int   `json:"tables"`
	Tasks    int   `json:"tasks"`
	Examples int   `json:"examples"`
	Dropped  drops `json:"dropped"`
}

// drops counts tables and tasks by Reason.
type drops [reasons]int

func (d drops) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]map[string]int{
		"tables": {"unreadable": d[Unreadable], "few_rows": d[FewRows], "foreign": d[ForeignTable]},
		"tasks": {
			"few_rows": d[FewExamples], "ambiguous": d[Ambiguous], "few_classes": d[FewClasses],
			"foreign": d[ForeignOutputs], "unbalanced": d[Unbalanced], "full_domain": d[FullDomain],
		},
	})
}

// Print writes the counts as text.
func (s Summary) Print(w io.Writer) error {
	foreign := fmt.Sprintf("over %.3g%% of", 100*s.MaxForeign)
	why := [reasons]string{
		Unreadable:     "could not be read",
		FewRows:        fmt.Sprintf("under %d distinct rows", s.MinRows),
		ForeignTable:   foreign + " the text is numbers, signs or another language",
		FewExamples:    fmt.Sprintf("under %d rows with an output", s.MinRows),
		Ambiguous:      "an input has several outputs",
		FewClasses:     fmt.Sprintf("under %d classes", s.MinClasses),
		ForeignOutputs: foreign + " the outputs are numbers, signs or another language",
		Unbalanced:     fmt.Sprintf("class balance under %g", s.MinBalance),
		FullDomain:     fmt.Sprintf("past %d for its web domain", s.MaxPerDomain),
	}
	var text strings.Builder
	section := func(name string, count int, first, end Reason) {
		all, lines := count, ""
		for reason := first; reason < end; reason++ {
			all, lines = all+s.Dropped[reason], lines+fmt.Sprintf("%9d  %s\n", s.Dropped[reason], why[reason])
		}
		fmt.Fprintf(&text, "%s: kept %d of %d, and dropped\n%s", name, count, all, lines)
	}
	section("tables", s.Tables, Unreadable, FewExamples)
	section("tasks", s.Tasks, FewExamples, reasons)
	_, err := fmt.Fprintf(w, "%sexamples: %d\n", &text, s.Examples)
	return err
}
