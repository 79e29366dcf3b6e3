package eval

import (
	"cmp"
	"slices"
	"strings"

	"xinfotabs/internal/problem"
)

// A run is one set of predictions for a split: those of a file or a model, with one seed or none.
type run struct {
	source, seed string
	// answers has one for each of the split's examples.
	answers []answer
}

type answer struct {
	label string
	// line is where a file gave it, or 0.
	line int
}

func (r *run) String() string {
	if r.seed == "" {
		return r.source
	}
	return r.source + ", seed " + r.seed
}

// run adds the run if the split lacks it.
func (s *split) run(source, seed string) *run {
	at := s.indexOf(source, seed)
	if at < 0 {
		at, s.runs = len(s.runs), append(s.runs, &run{source, seed, make([]answer, len(s.examples))})
	}
	return s.runs[at]
}

func (s *split) indexOf(source, seed string) int {
	return slices.IndexFunc(s.runs, func(r *run) bool { return r.seed == seed && r.source == source })
}

// orderRuns puts a seed in the same place in every split, in whatever order the lines came.
func (l *language) orderRuns() {
	for _, s := range l.splits {
		slices.SortStableFunc(s.runs, func(a, b *run) int {
			return cmp.Or(len(a.seed)-len(b.seed), strings.Compare(a.seed, b.seed))
		})
	}
}

func (l *language) findMissing(problems *problem.List) {
	const named = 5
	for _, s := range l.splits {
		for _, run := range s.runs {
			var missing []string
			for _, e := range s.examples {
				if run.answers[e.index].line == 0 && e.judged() {
					missing = append(missing, e.id)
				}
			}
			if len(missing) > 0 {
				problems.Addf("%s: %d of the %d examples of %s in %s are missing, such as %s: predict all of a split, or none of it",
					run, len(missing), len(s.examples), s.name, l.tag, strings.Join(missing[:min(len(missing), named)], ", "))
			}
		}
	}
}

// said gives the answer of one of the split's runs.
func (e *example) said(run int) string { return e.split.runs[run].answers[e.index].label }

// share is that of the runs which answered rightly.
func (e *example) share() float64 {
	right := 0
	for run := range e.split.runs {
		if e.said(run) == e.label {
			right++
		}
	}
	return float64(right) / float64(len(e.split.runs))
}
