package imported

import (
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
)

// alignTable gives the title and then a Segment for each of the source's cells.
func alignTable(source, translation dataset.Table) []Segment {
	want, got := source.Rows(), translation.Rows()
	sameShape := slices.EqualFunc(want, got, func(a, b dataset.Row) bool { return len(a.Values) == len(b.Values) })
	values, theirs := valuesOf(want), valuesOf(got)
	matches := match(values, theirs, sameShape)

	segments, taken := []Segment{{Translation: &translation.Title}}, map[string]string{}
	suspect := false
	for r, row := range want {
		own := matches[:len(row.Values)]
		matches = matches[len(own):]
		home, whole := r, sameShape
		if !sameShape {
			home, whole = homeRow(own, theirs, got)
		}
		var key Segment
		if !whole {
			key.Misaligned, suspect = "its row was split, merged or lost in the translation", true
		}
		if home >= 0 {
			key.Translation = &got[home].Key
			if other, twice := taken[got[home].Key]; twice && other != row.Key && whole {
				key.Misaligned = "another key of its table reads the same"
			}
			taken[got[home].Key] = row.Key
		}
		segments = append(segments, key)
		for _, at := range own {
			var value Segment
			if at >= 0 {
				value.Translation = &theirs[at].text
			}
			if !whole {
				value.Misaligned = key.Misaligned
			}
			segments = append(segments, value)
		}
	}
	if !sameShape && !suspect {
		segments[0].Misaligned = "the translation has rows that its source lacks"
	}
	return segments
}

// A value is a text with the number of its row.
type value struct {
	text string
	row  int
}

func valuesOf(rows []dataset.Row) (values []value) {
	for r, row := range rows {
		for _, text := range row.Values {
			values = append(values, value{text, r})
		}
	}
	return values
}

// homeRow gives the row that the first of some matches is in, or -1, and whether they are all of it.
func homeRow(matches []int, theirs []value, rows []dataset.Row) (home int, whole bool) {
	first := slices.IndexFunc(matches, func(at int) bool { return at >= 0 })
	if first < 0 {
		return -1, false
	}
	home = theirs[matches[first]].row
	strays := slices.ContainsFunc(matches, func(at int) bool { return at < 0 || theirs[at].row != home })
	return home, !strays && len(matches) == len(rows[home].Values)
}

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
