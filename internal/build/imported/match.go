package imported

import "slices"

// mostMatched bounds the work of match, which takes the product of the two counts.
const mostMatched = 1 << 20

// match gives for each value the index of its translation, or -1. It finds the likeliest pairs
// that keep their order, and then pairs what is left by likeness alone, as a merged row moves.
func match(values, theirs []value, inOrder bool) []int {
	matches := slices.Repeat([]int{-1}, len(values))
	if inOrder || len(values)*len(theirs) > mostMatched {
		for i := range min(len(values), len(theirs)) {
			matches[i] = i
		}
		return matches
	}
	like := likeness(values, theirs)
	best := make([][]float64, len(values)+1)
	for i := len(values); i >= 0; i-- {
		best[i] = make([]float64, len(theirs)+1)
		for j := len(theirs) - 1; j >= 0 && i < len(values); j-- {
			best[i][j] = max(best[i+1][j], best[i][j+1], best[i+1][j+1]+like[i][j])
		}
	}
	for i, j := 0, 0; i < len(values) && j < len(theirs); {
		switch best[i][j] {
		case best[i+1][j+1] + like[i][j]:
			matches[i], i, j = j, i+1, j+1
		case best[i+1][j]:
			i++
		default:
			j++
		}
	}
	for i := range matches {
		for j, most := 0, 0.0; j < len(theirs) && (matches[i] < 0 || most > 0); j++ {
			if like[i][j] > most && !slices.Contains(matches, j) {
				matches[i], most = j, like[i][j]
			}
		}
	}
	return matches
}
