package compare

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"xinfotabs/internal/build"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/lineup"
	"xinfotabs/langs"
	"xinfotabs/quality"
)

// fewestTables is how many a bootstrap needs to mean anything.
const fewestTables = 10

// A Report tells how the candidates did.
type Report struct {
	// Winners holds the best translators of each language.
	Winners      map[langs.Language]lineup.Choice
	lines, notes []string
}

func (r *Report) add(to langs.Language, candidates []candidate, trials []build.Trial) error {
	scores := slices.DeleteFunc(quality.Names(), func(name string) bool {
		return !slices.ContainsFunc(trials[0].Rows, func(row output.Segment) bool { return *row.Score(name) != nil })
	})
	if len(scores) == 0 {
		return fmt.Errorf("%s has no score to compare by: add multilingual to --scores, or name a --back-model", to)
	}
	tables := r.addPart(fmt.Sprint(to, " tables"), false, candidates, trials, scores)
	hypotheses := r.addPart(fmt.Sprint(to, " hypotheses"), true, candidates, trials, scores)
	r.lines = append(r.lines, fmt.Sprint(to, " speed\tsegments/s"))
	for n, trial := range trials {
		r.lines = append(r.lines, fmt.Sprintf("%s\t%.0f", candidates[n].name, float64(len(trial.Rows))/trial.Time.Seconds()))
		r.notes = append(r.notes, trial.Notes...)
	}
	r.lines = append(r.lines, "")

	winner := cmp.Or(tables, hypotheses, &candidates[0])
	choice := lineup.Choice{Model: winner.model, Backend: winner.backend}
	switch other := cmp.Or(hypotheses, winner); {
	case other.model == winner.model && other.backend == winner.backend:
	case other.backend == "" && winner.backend == "":
		choice.HypothesisModel = other.model
	default:
		r.notes = append(r.notes, fmt.Sprintf("%s: a server cannot share a language, so the config has the tables' winner for both", to))
	}
	if r.Winners == nil {
		r.Winners = map[langs.Language]lineup.Choice{}
	}
	r.Winners[to] = choice
	return nil
}

// addPart gives the best candidate, or nil if no segment of the part needed a model.
func (r *Report) addPart(name string, hypotheses bool, candidates []candidate, trials []build.Trial, scores []string) *candidate {
	var places []int
	var tables []string
	for i, row := range trials[0].Rows {
		needsModel := slices.ContainsFunc(trials, func(t build.Trial) bool { return t.Rows[i].Model != nil || t.Rows[i].Untranslated() })
		if needsModel && hypotheses == (row.Kind == dataset.Hypothesis) {
			places, tables = append(places, i), append(tables, row.TableID)
		}
	}
	if len(places) == 0 {
		r.notes = append(r.notes, name+": nothing in the sample needed a model")
		return nil
	}
	var measures []measure
	for n, trial := range trials {
		measures = append(measures, newMeasure(candidates[n], trial, places, scores))
	}
	slices.SortStableFunc(measures, func(a, b measure) int { return cmp.Compare(b.overall, a.overall) })

	r.lines = append(r.lines, fmt.Sprintf("%s (%d)\t%s\tmean\tless the best, 95%%\trepaired\tuntranslated", name, len(places), strings.Join(scores, "\t")))
	for n, m := range measures {
		line, gap := m.name, "best"
		for _, mean := range append(m.means, m.overall) {
			line += fmt.Sprintf("\t%.1f", 100*mean)
		}
		if n > 0 && len(slices.Compact(slices.Sorted(slices.Values(tables)))) < fewestTables {
			gap = "too few tables to tell"
		} else if n > 0 {
			low, high := interval(m.bySegment, measures[0].bySegment, tables)
			gap = fmt.Sprintf("%+.1f to %+.1f", 100*low, 100*high)
		}
		r.lines = append(r.lines, fmt.Sprintf("%s\t%s\t%.1f%%\t%.1f%%", line, gap, 100*m.repaired, 100*m.untranslated))
	}
	r.lines = append(r.lines, "")
	return &measures[0].candidate
}

// Print writes the report as tables for people.
func (r *Report) Print(w io.Writer) error {
	return output.PrintTables(w, r.lines[:len(r.lines)-1], slices.Compact(slices.Sorted(slices.Values(r.notes))))
}
