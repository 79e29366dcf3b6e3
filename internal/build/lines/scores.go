package lines

import (
	"encoding/csv"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"

	"xinfotabs/quality"
)

// Scores is what is known of some samples.
type Scores struct {
	columns []column
	// reasons explains each sample's risk, or is nil.
	reasons     [][]string
	confidences []*quality.Confidence
}

// A column is one score of every sample, with NaN where there is none.
type column struct {
	name   string
	scores []float64
}

func (c column) at(i int) *float64 {
	if math.IsNaN(c.scores[i]) {
		return nil
	}
	return &c.scores[i]
}

type scoredLine struct {
	Number  int                 `json:"line"`
	Scores  map[string]*float64 `json:"scores"`
	Reasons []string            `json:"reasons,omitzero"`
}

// Records gives each sample's scores, for JSON. A missing score is null.
func (s *Scores) Records() iter.Seq[any] {
	return func(yield func(any) bool) {
		for i := range s.columns[0].scores {
			line := scoredLine{Number: i + 1, Scores: map[string]*float64{}}
			for _, c := range s.columns {
				line.Scores[c.name] = c.at(i)
			}
			if s.reasons != nil {
				line.Reasons = s.reasons[i]
			}
			if !yield(line) {
				return
			}
		}
	}
}

// Print writes TSV: a header, and a row for each sample. A missing score is an empty cell.
func (s *Scores) Print(out io.Writer) error {
	writer := csv.NewWriter(out)
	writer.Comma = '\t'
	writeRow := func(cell func(column) string, reasons func() string) {
		var cells []string
		for _, c := range s.columns {
			cells = append(cells, cell(c))
		}
		if s.reasons != nil {
			cells = append(cells, reasons())
		}
		_ = writer.Write(cells) // Error reports it.
	}
	writeRow(func(c column) string { return c.name }, func() string { return "reasons" })
	for i := range s.columns[0].scores {
		writeRow(func(c column) string {
			if score := c.at(i); score != nil {
				return strconv.FormatFloat(*score, 'f', 6, 64)
			}
			return ""
		}, func() string { return strings.Join(strings.Fields(strings.Join(s.reasons[i], "; ")), " ") })
	}
	writer.Flush()
	return writer.Error()
}
