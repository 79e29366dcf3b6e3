package imported

import (
	"slices"
	"strings"
)

// likeness is above 0 for a pair that may be one value. Figures and names survive translation,
// and so, roughly, do length and the place in a row.
func likeness(values, theirs []value) [][]float64 {
	like, theirTraits := make([][]float64, len(values)), traitsOf(theirs)
	for i, own := range traitsOf(values) {
		like[i] = make([]float64, len(theirs))
		for j, other := range theirTraits {
			score := 4*float64(shared(own.pairs, other.pairs))/float64(len(own.pairs)+len(other.pairs)) + 0.5*min(own.size/other.size, other.size/own.size)
			if own.hasDigit != other.hasDigit {
				score -= 0.5
			}
			if own.startsRow == other.startsRow {
				score += 0.2
			}
			like[i][j] = score
		}
	}
	return like
}

// traits are what likeness goes by.
type traits struct {
	// pairs holds each two letters that stand together, sorted and once.
	pairs               []int64
	size                float64
	hasDigit, startsRow bool
}

func traitsOf(values []value) []traits {
	all := make([]traits, len(values))
	for i, v := range values {
		var pairs []int64
		previous := ' '
		for _, r := range strings.ToLower(strings.Trim(v.text, ` "“”„«»`)) + " " {
			pairs, previous = append(pairs, int64(previous)<<32|int64(r)), r
		}
		slices.Sort(pairs)
		all[i] = traits{slices.Compact(pairs), float64(len(v.text) + 4), strings.ContainsAny(v.text, "0123456789"), i == 0 || values[i-1].row != v.row}
	}
	return all
}

// shared counts what two sorted lists both have.
func shared(a, b []int64) (count int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b, count = a[1:], b[1:], count+1
		}
	}
	return count
}
