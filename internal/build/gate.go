package build

import (
	"errors"
	"fmt"
	"strings"
)

// ErrRisk tells a finished build that failed its gate from one that did not finish.
var ErrRisk = errors.New("too risky")

// Gate gives an ErrRisk if any example's risk is above the limit.
func (s *Summary) Gate(limit float64) error {
	var counts []string
	for _, language := range s.Languages {
		over := 0
		for _, risk := range language.Risks {
			if risk > limit {
				over++
			}
		}
		if over > 0 {
			counts = append(counts, fmt.Sprintf("%d of %d in %s", over, len(language.Risks), language.Tag))
		}
	}
	if counts == nil {
		return nil
	}
	return fmt.Errorf("%w: examples above --max-risk %g: %s; the output is written, and export --max-risk leaves them out", ErrRisk, limit, strings.Join(counts, ", "))
}
