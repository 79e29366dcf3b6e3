package augment

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/reword"
	"xinfotabs/translate"
)

// The reasons to drop a candidate, besides a changed guard.
const (
	failedChecks = "failed_checks"
	duplicate    = "duplicate"
	strayWord    = "stray_word"
	lowScore     = "low_score"
)

func changed(guard reword.Guard) string {
	return "changed_" + strings.NewReplacer(",", "", " ", "_").Replace(string(guard))
}

// reasons gives each reason with its wording, in the order that they are tried.
func reasons() [][2]string {
	all := [][2]string{{failedChecks, "translation failed the checks"}, {duplicate, "duplicate"}}
	for _, guard := range reword.Guards {
		all = append(all, [2]string{changed(guard), "changed a " + string(guard)})
	}
	return append(all, [2]string{strayWord, "a word has no like in its place"}, [2]string{lowScore, "low paraphrase score"})
}

// A Summary says what a run wrote.
type Summary struct {
	Methods []Counts        `json:"methods,omitempty"`
	Splits  []SplitSize     `json:"splits"`
	Usage   translate.Usage `json:"usage"`
}

// A SplitSize counts what one split has.
type SplitSize struct {
	Name     string `json:"split"`
	Tables   int    `json:"tables"`
	Examples int    `json:"examples"`
}

func sizes(splits []dataset.Split) (all []SplitSize) {
	for _, split := range splits {
		all = append(all, SplitSize{split.Name, len(split.TableIDs()), len(split.Examples)})
	}
	return all
}

// Counts describe one method's work. Tried is Kept and all that were Dropped.
type Counts struct {
	Method     string `json:"method"`
	Statements int    `json:"statements"`
	// Augmented counts the Statements that got a variant.
	Augmented int `json:"augmented"`
	Tried     int `json:"tried"`
	Kept      int `json:"kept"`
	// Dropped is indexed by reason.
	Dropped map[string]int `json:"dropped"`
}

// Print writes the summary as tables.
func (s *Summary) Print(w io.Writer) error {
	var lines []string
	row := func(name string, cell func(Counts) string) {
		for _, counts := range s.Methods {
			name += "\t" + cell(counts)
		}
		lines = append(lines, name)
	}
	if len(s.Methods) > 0 {
		row("method", func(c Counts) string { return c.Method })
		row("statements", func(c Counts) string { return strconv.Itoa(c.Statements) })
		row("with a variant", func(c Counts) string { return strconv.Itoa(c.Augmented) })
		row("variants tried", func(c Counts) string { return strconv.Itoa(c.Tried) })
		for _, named := range reasons() {
			reason, wording := named[0], named[1]
			if slices.ContainsFunc(s.Methods, func(c Counts) bool { return c.Dropped[reason] > 0 }) {
				row("dropped: "+wording, func(c Counts) string { return strconv.Itoa(c.Dropped[reason]) })
			}
		}
		row("variants kept", func(c Counts) string { return strconv.Itoa(c.Kept) })
		lines = append(lines, "")
	}
	lines = append(lines, "split\ttables\texamples")
	for _, split := range s.Splits {
		lines = append(lines, fmt.Sprintf("%s\t%d\t%d", split.Name, split.Tables, split.Examples))
	}
	return output.PrintTables(w, lines, output.UsageNotes(s.Usage))
}
