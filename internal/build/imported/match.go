package imported

import (
	"slices"
	"strings"
)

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

func startsRow(values []value, i int) bool { return i == 0 || values[i-1].row != values[i].row }

// likeness is above 0 for a pair that may be one value. Figures and names survive translation,
// and so, roughly, do length and the place in a row.
func likeness(values, theirs []value) [][]float64 {
	theirPairs := make([]map[[2]rune]bool, len(theirs))
	for j, v := range theirs {
		theirPairs[j] = letterPairs(v.text)
	}
	like := make([][]float64, len(values))
	for i, v := range values {
		pairs := letterPairs(v.text)
		for j, other := range theirs {
			shared := 0
			for pair := range pairs {
				if theirPairs[j][pair] {
					shared++
				}
			}
			a, b := float64(len(v.text)+4), float64(len(other.text)+4)
			score := 4*float64(shared)/float64(len(pairs)+len(theirPairs[j])) + 0.5*min(a/b, b/a)
			if strings.ContainsAny(v.text, "0123456789") != strings.ContainsAny(other.text, "0123456789") {
				score -= 0.5
			}
			if startsRow(values, i) == startsRow(theirs, j) {
				score += 0.2
			}
			like[i] = append(like[i], score)
		}
	}
	return like
}

func letterPairs(text string) map[[2]rune]bool {
	pairs, previous := map[[2]rune]bool{}, ' '
	for _, r := range strings.ToLower(strings.Trim(text, ` "“”„«»`)) + " " {
		pairs[[2]rune{previous, r}], previous = true, r
	}
	return pairs
}
