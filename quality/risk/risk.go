// Package risk turns all that is known of a translation into one number to sort by, with reasons.
// Put the checks' faults and whatever scores there are in an [Evidence], and call [Of].
//
// Each score is measured by how far it lies below that of a usual translation of such a length.
// The weighted mean of those distances, plus points for each failed check, goes through a
// logistic curve. The risk is an order, and no probability.
package risk

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"xinfotabs/langs"
	"xinfotabs/quality"
	"xinfotabs/quality/check"
)

// Name is the column's.
const Name = "risk"

const version = 1

// Signature covers all that decides a risk besides its Evidence.
func Signature() string { return fmt.Sprintf("%s v%d|checks:%d", Name, version, check.Version) }

// Evidence is what is known of a translation. A score that is nil or NaN counts as not known.
type Evidence struct {
	Source, Translation string
	From, To            langs.Language

	Paraphrase, Multilingual, BERTScore *float64
	Confidence                          *quality.Confidence
	// Faults and Doubts are as a check.Checker gives them. Of runs no check itself.
	Faults, Doubts []check.Fault
	// Settled is set for text that came from a glossary or a rule, which models judge poorly.
	Settled bool
}

// The points, in the unit of a score's spread. docs/reference/scores.md says how they were chosen.
const (
	faultPoints, doubtPoints = 4, 2
	// A copy of the source has the best of scores, which must not excuse it.
	untranslatedPoints = 6
	// Past farOff, the multilingual score tells of another meaning, however fluent the text.
	farOff, farOffWeight = 2.5, 1.5
	// A longer sentence has more places to go wrong.
	lengthWeight = 0.8
	// evenPoints give a risk of one half.
	evenPoints = 2.5
	// worthTelling is the distance from which a score is a reason.
	worthTelling = 1.5
)

// Of gives a risk from 0 to 1, worst highest, and its reasons, the surest first.
func Of(e Evidence) (float64, []Reason) {
	if strings.TrimSpace(e.Source) == "" && strings.TrimSpace(e.Translation) == "" {
		return 0, nil
	}
	points, reasons := e.scorePoints()
	if e.Settled {
		points, reasons, e.Doubts = points/4-1, nil, nil
	}
	var sure []Reason
	for i, fault := range e.Faults {
		switch {
		case fault.Name == check.Untranslated:
			points += untranslatedPoints
		case i == 0:
			points += faultPoints
		default:
			points += doubtPoints // One slip often fails several checks.
		}
		sure = append(sure, e.explain(fault))
	}
	for _, doubt := range e.Doubts {
		points, sure = points+doubtPoints, append(sure, e.explain(doubt))
	}
	return 1 / (1 + math.Exp(evenPoints-points)), append(sure, reasons...)
}

func (e Evidence) scorePoints() (points float64, reasons []Reason) {
	words := float64(max(len(strings.Fields(e.Source)), len([]rune(e.Source))/8))
	var sum, weights float64
	for _, s := range e.signals() {
		distance := s.distance(words)
		sum, weights = sum+s.weight*distance, weights+s.weight
		if s.name == quality.Multilingual {
			points += farOffWeight * max(distance-farOff, 0)
		}
		if distance > worthTelling {
			reasons = append(reasons, s.reason)
		}
	}
	return points + sum/cmp.Or(weights, 1) + lengthWeight*math.Log(min(max(words, sentenceWords), 40)/sentenceWords), reasons
}

// OfExample joins a hypothesis's risk with that of the worst segment of its table. That counts
// half, as a label seldom rests on more than a row or two.
func OfExample(hypothesis, table float64) float64 { return 1 - (1-hypothesis)*(1-table/2) }
