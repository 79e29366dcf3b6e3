package export

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
)

// A Summary says what an export wrote.
type Summary struct {
	Out       string   `json:"out"`
	Languages []string `json:"languages"`
	Files     int      `json:"files"`
	// Labels shows what MaxRisk left of each label, as a filter can tilt their balance.
	Labels []LabelCount `json:"labels,omitempty"`
}

// A LabelCount is the examples with one label in one split.
type LabelCount struct {
	Split string `json:"split"`
	Label string `json:"label"`
	Kept  int    `json:"kept"`
	Of    int    `json:"of"`
}

func countLabels(data dataset.Dataset, keep map[string]bool) (counts []LabelCount) {
	for _, split := range data.Splits {
		left, all := map[string]int{}, map[string]int{}
		for _, example := range split.Examples {
			if all[example.Label]++; keep[example.ID] {
				left[example.Label]++
			}
		}
		for _, label := range slices.Sorted(maps.Keys(all)) {
			counts = append(counts, LabelCount{split.Name, label, left[label], all[label]})
		}
	}
	return counts
}

// Print writes the summary for people.
func (s *Summary) Print(w io.Writer) error {
	var lines []string
	if s.Labels != nil {
		lines = []string{"split\tlabel\tkept\tof"}
	}
	for _, c := range s.Labels {
		lines = append(lines, fmt.Sprintf("%s\t%s\t%d\t%d", c.Split, strings.Join(strings.Fields(c.Label), " "), c.Kept, c.Of))
	}
	if s.Files > 0 {
		lines = append(lines, fmt.Sprintf("exported %s to %s (files: %d)", strings.Join(s.Languages, ", "), s.Out, s.Files))
	}
	return output.PrintTables(w, lines, nil)
}
