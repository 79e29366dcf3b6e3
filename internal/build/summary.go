package build

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"xinfotabs/quality"
)

// A Summary tells how a build went.
type Summary struct {
	Languages []LanguageSummary
	Stages    []StageTime
	Notes     []string
}

// A LanguageSummary counts what the folder now has in one language.
type LanguageSummary struct {
	Tag string
	// Direct segments needed no model.
	Examples, Segments, Direct, Untranslated, Flagged int
	// Means has the mean of each score that any segment has.
	Means map[string]float64
}

// A StageTime is how long a stage took, and how many distinct inputs the store did not have.
type StageTime struct {
	Name     string
	Computed int
	Time     time.Duration
}

func (r *run) summary() *Summary {
	summary := &Summary{Stages: r.stages, Notes: slices.Clone(r.models.Notes)}
	for _, t := range r.targets {
		language := t.summary()
		summary.Languages = append(summary.Languages, language)
		if at := slices.IndexFunc(t.faults, func(fault string) bool { return fault != "" }); at >= 0 {
			summary.note("%s: %d segments keep their source and are flagged %s; the first is %s: %s", t.tag, language.Untranslated, untranslated, t.rows[at].ID, t.faults[at])
		}
		if _, scored := language.Means[quality.Likelihood]; !scored && slices.Contains(r.options.Scores, quality.Likelihood) {
			summary.note("%s: no likelihood score, as a server gives no probabilities", t.tag)
		}
	}
	manifest, all := r.manifest(), r.data.SplitNames()
	for _, tag := range manifest.Tags() {
		if has := manifest.SplitsOf(tag); len(has) < len(all) {
			summary.note("%s has only %s; to add the rest, build with --to %s --split %s", tag, strings.Join(has, ","), tag, strings.Join(all, ","))
		}
	}
	return summary
}

func (s *Summary) note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

func (t *target) summary() LanguageSummary {
	summary := LanguageSummary{Tag: t.tag, Segments: len(t.rows), Means: map[string]float64{}}
	for _, split := range t.data.Splits {
		summary.Examples += len(split.Examples)
	}
	counts := map[string]float64{}
	for i, row := range t.rows {
		if t.faults[i] != "" {
			summary.Untranslated++
		} else if row.Model == nil {
			summary.Direct++
		}
		if len(row.Flags) > 0 {
			summary.Flagged++
		}
		for _, name := range quality.Names() {
			if score := *row.Score(name); score != nil {
				summary.Means[name] += *score
				counts[name]++
			}
		}
	}
	for name, count := range counts {
		summary.Means[name] /= count
	}
	return summary
}

// Print writes the summary as tables for people.
func (s *Summary) Print(w io.Writer) error {
	lines := []string{"language\texamples\tsegments\tdirect\tuntranslated\tflagged\t" + strings.Join(quality.Names(), "\t")}
	for _, l := range s.Languages {
		line := fmt.Sprintf("%s\t%d\t%d\t%d\t%d\t%d", l.Tag, l.Examples, l.Segments, l.Direct, l.Untranslated, l.Flagged)
		for _, name := range quality.Names() {
			if mean, scored := l.Means[name]; scored {
				line += fmt.Sprintf("\t%.3f", mean)
			} else {
				line += "\t-"
			}
		}
		lines = append(lines, line)
	}
	lines = append(lines, "", "stage\tcomputed\tseconds")
	var total StageTime
	for _, stage := range s.Stages {
		lines = append(lines, fmt.Sprintf("%s\t%d\t%.1f", stage.Name, stage.Computed, stage.Time.Seconds()))
		total.Computed, total.Time = total.Computed+stage.Computed, total.Time+stage.Time
	}
	lines = append(lines, fmt.Sprintf("total\t%d\t%.1f", total.Computed, total.Time.Seconds()))
	return printTables(w, lines, s.Notes)
}

// printTables aligns lines of tab-separated cells. An empty line starts another table.
func printTables(w io.Writer, lines, notes []string) error {
	if len(notes) > 0 {
		lines = append(lines, "")
	}
	for _, note := range notes {
		lines = append(lines, "Note: "+strings.Join(strings.Fields(note), " "))
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, strings.Join(lines, "\n")+"\n"); err != nil {
		return err
	}
	return table.Flush()
}
