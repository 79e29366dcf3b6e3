package corrections

import (
	"gonum.org/v1/gonum/stat"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/quality"
	"xinfotabs/quality/risk"
)

// A HumanScore is how often raters found that the machine's translation means what its source does.
type HumanScore struct {
	All        Share `json:"all"`
	Tables     Share `json:"tables"`
	Hypotheses Share `json:"hypotheses"`
	Raters     int   `json:"raters"`
	// Shared counts the segments that several people rated. Agreement is the share of their pairs
	// of ratings that agree, and Alpha is Krippendorff's. Each is nil where it is not defined.
	Shared    int      `json:"shared"`
	Agreement *float64 `json:"agreement"`
	Alpha     *float64 `json:"alpha"`
	// Correlations holds Pearson's r with each automatic score and the risk, where it is defined.
	Correlations map[string]float64 `json:"correlations"`
}

// HumanScore gives the score of the language's present machine translation.
func (l Language) HumanScore() HumanScore { return l.log.HumanScore(l.Tag, l.Segments) }

// Ratings gives each person's latest rating of the machine's text of a row.
func (l *Log) Ratings(tag string, row *output.Segment) (ratings map[string]bool) {
	for _, e := range l.About(tag, row.ID) {
		if machine := row.Uncorrected(); e.Action == Rate && e.Source == machine.Source && e.Text == machine.Translation {
			if ratings == nil {
				ratings = map[string]bool{}
			}
			ratings[e.By] = *e.Same
		}
	}
	return ratings
}

// HumanScore counts each rated segment once, by the share of its raters who said "same".
func (l *Log) HumanScore(tag string, rows []output.Segment) HumanScore {
	var all, tables, hypotheses []float64
	var rated []output.Segment
	var votes tally
	raters := map[string]bool{}
	for i := range rows {
		ratings, same := l.Ratings(tag, &rows[i]), 0.0
		if ratings == nil {
			continue
		}
		for by, rating := range ratings {
			if raters[by] = true; rating {
				same++
			}
		}
		votes.add(same, float64(len(ratings)))
		mean := same / float64(len(ratings))
		if all, rated = append(all, mean), append(rated, rows[i].Uncorrected()); rows[i].Kind == dataset.Hypothesis {
			hypotheses = append(hypotheses, mean)
		} else {
			tables = append(tables, mean)
		}
	}
	return HumanScore{
		All: Wilson(all), Tables: Wilson(tables), Hypotheses: Wilson(hypotheses), Raters: len(raters),
		Shared: votes.segments, Agreement: defined(1 - votes.split/votes.n), Alpha: defined(votes.alpha()), Correlations: correlations(rated, all),
	}
}

func correlations(rows []output.Segment, ratings []float64) map[string]float64 {
	found := map[string]float64{}
	for _, name := range append([]string{risk.Name}, quality.Names()...) {
		var scores, human []float64
		for i := range rows {
			if score := *rows[i].Score(name); score != nil {
				scores, human = append(scores, *score), append(human, ratings[i])
			}
		}
		// Two points always lie on a line.
		if len(scores) > 2 {
			if r := defined(stat.Correlation(scores, human, nil)); r != nil {
				found[name] = *r
			}
		}
	}
	return found
}
