package compare

import (
	"cmp"
	"fmt"
	"slices"
	"time"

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
	Languages []Language `json:"languages"`
	Notes     []string   `json:"notes,omitempty"`
}

// A Language is one language's contest. A part is nil if nothing in it needed a model.
type Language struct {
	To langs.Language `json:"lang"`
	// Scores names those that the candidates are ranked by.
	Scores     []string `json:"scores"`
	Tables     *Part    `json:"tables"`
	Hypotheses *Part    `json:"hypotheses"`
	Speeds     []Speed  `json:"speeds"`

	winners lineup.Choice
}

// A Part ranks the candidates on the tables or on the hypotheses, the best first.
type Part struct {
	Segments int        `json:"segments"`
	Ranking  []Standing `json:"ranking"`
}

// A Standing is how one candidate did. Its figures are shares, or means of scores.
type Standing struct {
	Candidate string             `json:"candidate"`
	Means     map[string]float64 `json:"means"`
	Mean      float64            `json:"mean"`
	// Gap is the 95% interval of Mean less the best's. It is nil for the best, and if the tables are too few to tell.
	Gap          *[2]float64 `json:"gap"`
	Repaired     float64     `json:"repaired"`
	Untranslated float64     `json:"untranslated"`
}

// A Speed is how fast one candidate translated.
type Speed struct {
	Candidate string  `json:"candidate"`
	Rate      float64 `json:"segments_per_second"`
}

// Winners gives the best translators of each language.
func (r *Report) Winners() map[langs.Language]lineup.Choice {
	winners := map[langs.Language]lineup.Choice{}
	for _, language := range r.Languages {
		winners[language.To] = language.winners
	}
	return winners
}

func (r *Report) note(notes ...string) {
	r.Notes = slices.Compact(slices.Sorted(slices.Values(append(r.Notes, notes...))))
}

func (r *Report) add(to langs.Language, candidates []candidate, trials []build.Trial) error {
	scores := slices.DeleteFunc(quality.Names(), func(name string) bool {
		return !slices.ContainsFunc(trials[0].Rows, func(row output.Segment) bool { return *row.Score(name) != nil })
	})
	if len(scores) == 0 {
		return fmt.Errorf("%s has no score to compare by: add multilingual to --scores, or name a --back-model", to)
	}
	tables, bestAtTables := rank(false, candidates, trials, scores)
	hypotheses, bestAtHypotheses := rank(true, candidates, trials, scores)
	language := Language{To: to, Scores: scores, Tables: tables, Hypotheses: hypotheses}
	for name, part := range language.parts {
		if part == nil {
			r.note(name + ": nothing in the sample needed a model")
		}
	}
	for n, trial := range trials {
		// A coarse clock gives a short trial no time at all.
		language.Speeds = append(language.Speeds, Speed{candidates[n].name, float64(len(trial.Rows)) / max(trial.Time, time.Millisecond).Seconds()})
		r.note(trial.Notes...)
	}

	winner := cmp.Or(bestAtTables, bestAtHypotheses, &candidates[0])
	language.winners = lineup.Choice{Model: winner.model, Backend: winner.backend}
	switch other := cmp.Or(bestAtHypotheses, winner); {
	case other.model == winner.model && other.backend == winner.backend:
	case other.backend == "" && winner.backend == "":
		language.winners.HypothesisModel = other.model
	default:
		r.note(fmt.Sprintf("%s: a server cannot share a language, so the config has the tables' winner for both", to))
	}
	r.Languages = append(r.Languages, language)
	return nil
}

// parts yields each part with its name.
func (l Language) parts(yield func(string, *Part) bool) {
	_ = yield(fmt.Sprint(l.To, " tables"), l.Tables) && yield(fmt.Sprint(l.To, " hypotheses"), l.Hypotheses)
}

// rank gives a part and its best candidate, or nils if none of its segments needed a model.
func rank(hypotheses bool, candidates []candidate, trials []build.Trial, scores []string) (*Part, *candidate) {
	var places []int
	var tables []string
	for i, row := range trials[0].Rows {
		needsModel := slices.ContainsFunc(trials, func(t build.Trial) bool { return t.Rows[i].Model != nil || t.Rows[i].Untranslated() })
		if needsModel && hypotheses == (row.Kind == dataset.Hypothesis) {
			places, tables = append(places, i), append(tables, row.TableID)
		}
	}
	if len(places) == 0 {
		return nil, nil
	}
	var measures []measure
	for n, trial := range trials {
		measures = append(measures, newMeasure(candidates[n], trial, places, scores))
	}
	slices.SortStableFunc(measures, func(a, b measure) int { return cmp.Compare(b.overall, a.overall) })

	part, enough := &Part{Segments: len(places)}, len(slices.Compact(slices.Sorted(slices.Values(tables)))) >= fewestTables
	for n, m := range measures {
		standing := Standing{Candidate: m.name, Means: map[string]float64{}, Mean: m.overall, Repaired: m.repaired, Untranslated: m.untranslated}
		for i, name := range scores {
			standing.Means[name] = m.means[i]
		}
		if n > 0 && enough {
			low, high := interval(m.bySegment, measures[0].bySegment, tables)
			standing.Gap = &[2]float64{low, high}
		}
		part.Ranking = append(part.Ranking, standing)
	}
	return part, &measures[0].candidate
}
