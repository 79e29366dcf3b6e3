package compare

import (
	"fmt"
	"io"
	"strings"

	"xinfotabs/internal/build/output"
)

// Print writes the report as tables for people, with its figures as percentages.
func (r *Report) Print(w io.Writer) error {
	var lines []string
	for _, language := range r.Languages {
		for name, part := range language.parts {
			if part != nil {
				lines = append(append(lines, part.lines(name, language.Scores)...), "")
			}
		}
		lines = append(lines, fmt.Sprint(language.To, " speed\tsegments/s"))
		for _, speed := range language.Speeds {
			lines = append(lines, fmt.Sprintf("%s\t%.0f", speed.Candidate, speed.Rate))
		}
		lines = append(lines, "")
	}
	return output.PrintTables(w, lines[:len(lines)-1], r.Notes)
}

func (p *Part) lines(name string, scores []string) []string {
	lines := []string{fmt.Sprintf("%s (%d)\t%s\tmean\tless the best, 95%%\trepaired\tuntranslated", name, p.Segments, strings.Join(scores, "\t"))}
	for n, s := range p.Ranking {
		line, gap := s.Candidate, "best"
		for _, score := range scores {
			line += fmt.Sprintf("\t%.1f", 100*s.Means[score])
		}
		if s.Gap != nil {
			gap = fmt.Sprintf("%+.1f to %+.1f", 100*s.Gap[0], 100*s.Gap[1])
		} else if n > 0 {
			gap = "too few tables to tell"
		}
		lines = append(lines, fmt.Sprintf("%s\t%.1f\t%s\t%.1f%%\t%.1f%%", line, 100*s.Mean, gap, 100*s.Repaired, 100*s.Untranslated))
	}
	return lines
}
