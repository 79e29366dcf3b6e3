package compare

import (
	"math/rand/v2"
	"slices"

	"xinfotabs/internal/build"
)

// A measure is how one candidate did on some segments.
type measure struct {
	candidate
	// means has one for each score, and overall is their mean.
	means   []float64
	overall float64
	// repaired and untranslated are shares.
	repaired, untranslated float64
	// bySegment is each segment's mean score.
	bySegment []float64
}

// newMeasure counts an untranslated segment as 0, as a copy of the source would score best of all.
func newMeasure(c candidate, trial build.Trial, places []int, scores []string) measure {
	m, weight := measure{candidate: c, means: make([]float64, len(scores))}, 1/float64(len(places))
	for _, i := range places {
		row, mean := trial.Rows[i], 0.0
		if trial.Repaired[i] {
			m.repaired += weight
		}
		if row.Untranslated() {
			m.untranslated += weight
		}
		for n, name := range scores {
			if score := *row.Score(name); score != nil && !row.Untranslated() {
				m.means[n] += *score * weight
				mean += *score / float64(len(scores))
			}
		}
		m.bySegment, m.overall = append(m.bySegment, mean), m.overall+mean*weight
	}
	return m
}

const resamples = 2000

// interval is a paired bootstrap of the mean of a less b. It draws whole tables, as their
// segments share names and terms.
func interval(a, b []float64, tables []string) (low, high float64) {
	type group struct{ sum, count float64 }
	var groups []group
	places := map[string]int{}
	for i, table := range tables {
		if _, seen := places[table]; !seen {
			places[table], groups = len(groups), append(groups, group{})
		}
		groups[places[table]].sum += a[i] - b[i]
		groups[places[table]].count++
	}
	random, means := rand.New(rand.NewPCG(seed, 1)), make([]float64, resamples)
	for n := range means {
		var total group
		for range groups {
			drawn := groups[random.IntN(len(groups))]
			total = group{total.sum + drawn.sum, total.count + drawn.count}
		}
		means[n] = total.sum / total.count
	}
	slices.Sort(means)
	return means[resamples/40], means[resamples-1-resamples/40]
}
