package build

import (
	"errors"
	"fmt"
	"strings"
)

// ErrRisk tells a finished build that failed its gate from one that did not finish.
var ErrRisk = errors.New("too risky")

// Gate counts the examples whose risk is above the limit, and gives an ErrRisk if there are any.
func (s *Summary) Gate(limit float64) error {
	var counts []string
	for i, language := range s.Languages {
		over := 0
		for _, risk := range language.Risks {
			if risk > limit {
				over++
			}
		}
		if s.Languages[i].TooRisky = &over; over > 0 {
			counts = append(counts, fmt.Sprintf("%d of %d in %s", over, len(language.Risks), language.Tag))
		}
	}
	if counts == nil {
		return nil
	}
	return fmt.Errorf("%w: examples above --max-risk %g: %s; the output is written, and export --max-risk leaves them out", ErrRisk, limit, strings.Join(counts, ", "))
}
