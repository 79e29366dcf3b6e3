package imported

import (
	"slices"

	"xinfotabs/internal/dataset"
)

// alignTable gives the title and then a Segment for each of the source's cells.
func alignTable(source, translation dataset.Table) []Segment {
	want, got := source.Rows(), translation.Rows()
	sameShape := alikeInShape(want, got)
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

func alikeInShape(a, b []dataset.Row) bool {
	return slices.EqualFunc(a, b, func(a, b dataset.Row) bool { return len(a.Values) == len(b.Values) })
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
