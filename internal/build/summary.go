package build

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
	"xinfotabs/quality"
	"xinfotabs/quality/risk"
	"xinfotabs/translate"
)

var columns = append(quality.Names(), risk.Name)

// A Summary tells how a build went.
type Summary struct {
	Out       string            `json:"out"`
	Languages []LanguageSummary `json:"languages"`
	// Failed has the tags of the languages that this run could not finish.
	Failed []string    `json:"failed,omitempty"`
	Stages []StageTime `json:"stages"`
	// Used is what this run cost on servers.
	Used  translate.Usage `json:"usage"`
	Notes []string        `json:"notes,omitempty"`
}

// A LanguageSummary counts what the folder now has in one language.
type LanguageSummary struct {
	Tag      string `json:"lang"`
	Examples int    `json:"examples"`
	Segments int    `json:"segments"`
	// Direct segments needed no model.
	Direct       int `json:"direct"`
	Untranslated int `json:"untranslated"`
	Flagged      int `json:"flagged"`
	// Means has the mean of each score that any segment has.
	Means map[string]float64 `json:"means"`
	// Risks has that of each example, and TooRisky counts those that failed a Gate.
	Risks    []float64 `json:"-"`
	TooRisky *int      `json:"too_risky,omitempty"`
}

// A StageTime is how long a stage took, and how many distinct inputs the store did not have.
type StageTime struct {
	Name     string
	Computed int
	Time     time.Duration
}

// MarshalJSON gives the time in seconds.
func (s StageTime) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Name     string  `json:"stage"`
		Computed int     `json:"computed"`
		Seconds  float64 `json:"seconds"`
	}{s.Name, s.Computed, float64(s.Time.Milliseconds()) / 1000})
}

// count adds to a stage, which comes once for each lot.
func (s *Summary) count(name string, computed int, started time.Time) {
	at := slices.IndexFunc(s.Stages, func(stage StageTime) bool { return stage.Name == name })
	if at < 0 {
		at, s.Stages = len(s.Stages), append(s.Stages, StageTime{Name: name})
	}
	s.Stages[at].Computed += computed
	s.Stages[at].Time += time.Since(started)
}

// tally adds a finished language to the summary.
func (r *run) tally(t *target, corrected corrections.Language) {
	summary, language, rows := &r.summary, summarizeLanguage(corrected), corrected.Segments
	summary.Languages = append(summary.Languages, language)
	if at := slices.IndexFunc(rows, output.Segment.Untranslated); at >= 0 && len(rows[at].Reasons) > 0 {
		summary.note("%s: %d segments are flagged %s; the first is %s: %s", t.tag, language.Untranslated, untranslated, rows[at].ID, strings.TrimPrefix(rows[at].Reasons[0].Text, untranslated+": "))
	}
	if _, scored := language.Means[quality.Likelihood]; !scored && t.Tables != nil && slices.Contains(r.options.Scores, quality.Likelihood) {
		summary.note("%s: no likelihood score, as a server gives no probabilities", t.tag)
	}
}

func (r *run) summarize() *Summary {
	summary := &r.summary
	summary.Out = r.options.Out
	summary.Notes, summary.Used = slices.Concat(r.models.Notes, summary.Notes), r.models.Usage()
	for _, t := range r.failed {
		summary.Failed = append(summary.Failed, t.tag)
	}
	for _, t := range slices.Concat(r.targets, r.failed) {
		used := t.Tables.Usage().Plus(t.Back.Usage())
		if t.Hypotheses != t.Tables {
			used = used.Plus(t.Hypotheses.Usage())
		}
		if used.String() != "" && used != summary.Used {
			summary.note("%s used %s", t.tag, used)
		}
	}
	summary.Notes = append(summary.Notes, output.UsageNotes(summary.Used)...)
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

func summarizeLanguage(language corrections.Language) LanguageSummary {
	rows := language.Segments
	summary := LanguageSummary{Tag: language.Tag, Segments: len(rows), Means: map[string]float64{}}
	verdicts := output.Judge(rows)
	for _, split := range language.Data.Splits {
		summary.Examples += len(split.Examples)
		for _, example := range split.Examples {
			summary.Risks = append(summary.Risks, *verdicts.Risk(example))
		}
	}
	counts := map[string]float64{}
	for _, row := range rows {
		if row.Untranslated() {
			summary.Untranslated++
		} else if row.Model == nil {
			summary.Direct++
		}
		if len(row.Flags) > 0 {
			summary.Flagged++
		}
		for _, name := range columns {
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
	lines := []string{"wrote " + s.Out, "", "language\texamples\tsegments\tdirect\tuntranslated\tflagged\t" + strings.Join(columns, "\t")}
	for _, l := range s.Languages {
		line := fmt.Sprintf("%s\t%d\t%d\t%d\t%d\t%d", l.Tag, l.Examples, l.Segments, l.Direct, l.Untranslated, l.Flagged)
		for _, name := range columns {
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
	return output.PrintTables(w, lines, s.Notes)
}
