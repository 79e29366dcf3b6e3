package perturb

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"xinfotabs/internal/dataset/perturbed"
)

// A Summary counts what the folder holds after a run, and what the run could not do.
type Summary struct {
	Tables     int `json:"tables"`
	Copies     int `json:"copies"`
	Values     int `json:"values"`
	Swapped    int `json:"swapped"`
	Adjusted   int `json:"adjusted"`
	Hypotheses int `json:"hypotheses"`
	Labelled   int `json:"labelled"`
	// Spared counts the tables that were left as people edited them, and Conflicts the copies on which they disagree.
	Spared    int `json:"spared"`
	Conflicts int `json:"conflicts"`
	LeftOut   int `json:"left_out"`
	// Dropped counts copies by reason, and Stayed the values that were to be swapped.
	Dropped byReason `json:"dropped"`
	Stayed  byReason `json:"stayed"`
	// Out is the folder, for the advice on what to do next.
	Out   string `json:"-"`
	mutex sync.Mutex
}

// byReason is a list in JSON, as its reasons are sentences and not names.
type byReason map[string]int

type reasonCount struct {
	Reason string `json:"reason"`
	Count  int    `json:"count"`
}

func (b byReason) list() []reasonCount {
	list := []reasonCount{}
	for _, reason := range slices.Sorted(maps.Keys(b)) {
		if b[reason] > 0 {
			list = append(list, reasonCount{reason, b[reason]})
		}
	}
	return list
}

func (b byReason) MarshalJSON() ([]byte, error) { return json.Marshal(b.list()) }

func newSummary() *Summary { return &Summary{Dropped: map[string]int{}, Stayed: map[string]int{}} }

func (s *Summary) count(into, counts map[string]int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for reason, count := range counts {
		into[reason] += count
	}
}

func (s *Summary) survey(folder *perturbed.Folder) {
	one := func(is bool) int {
		if is {
			return 1
		}
		return 0
	}
	s.Tables = len(folder.Families)
	for _, family := range folder.Families {
		for _, made := range family.Copies {
			c, rivals := folder.View(made)
			s.Copies, s.Conflicts, s.Hypotheses = s.Copies+1, s.Conflicts+one(rivals != nil), s.Hypotheses+len(c.Hypotheses)
			for _, h := range c.Hypotheses {
				s.Labelled += one(h.Label != "")
			}
			for _, row := range c.Rows {
				for _, v := range row.Values {
					s.Values, s.Swapped, s.Adjusted = s.Values+1, s.Swapped+one(v.Table != "" || v.Bits != 0), s.Adjusted+one(v.Adjusted)
				}
			}
		}
	}
}

func reasons(counts byReason) string {
	var parts []string
	for _, c := range counts.list() {
		parts = append(parts, fmt.Sprintf("%s: %d", c.Reason, c.Count))
	}
	return cmp.Or(strings.Join(parts, "; "), "none")
}

// Print writes the counts as text.
func (s *Summary) Print(w io.Writer) error {
	var text strings.Builder
	line := func(wanted bool, format string, args ...any) {
		if wanted {
			fmt.Fprintf(&text, format+"\n", args...)
		}
	}
	line(true, "copies      %d, made from %d tables", s.Copies, s.Tables)
	line(true, "  dropped   %s", reasons(s.Dropped))
	line(s.LeftOut > 0, "  left out  %d tables that are %s", s.LeftOut, leftOut)
	line(s.Spared > 0, "  kept      %d tables as people edited them", s.Spared)
	line(s.Conflicts > 0, "  conflicts %d copies, which have no labels until someone settles them", s.Conflicts)
	line(true, "values      %d of %d swapped, and %d adjusted to fit", s.Swapped, s.Values, s.Adjusted)
	line(true, "  stayed    %s", reasons(s.Stayed))
	line(true, "hypotheses  %d with a label, and %d without, as it may no longer hold", s.Labelled, s.Hypotheses-s.Labelled)
	line(s.Labelled < s.Hypotheses, "confirm labels with: xinfotabs audit %s", s.Out)
	_, err := io.WriteString(w, text.String())
	return err
}
