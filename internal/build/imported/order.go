package imported

import (
	"slices"

	"xinfotabs/internal/dataset"
	"xinfotabs/langs/glossary"
)

// doubtOrder flags all of a table that has its source's shape only by chance, with its rows in
// another order.
func doubtOrder(segments []Segment, source, translation dataset.Table, keys *glossary.Glossary) {
	want, got := source.Rows(), translation.Rows()
	titled := func(title string, rows []dataset.Row) []value { return append([]value{{title, -1}}, valuesOf(rows)...) }
	if alikeInShape(want, got) && (keyMoved(source.Category, want, got, keys) || valueMoved(titled(source.Title, want), titled(translation.Title, got))) {
		for i := range segments {
			segments[i].Misaligned = "the rows of its table are in another order"
		}
	}
}

// keyMoved finds a key's known rendering in a row where it does not belong.
func keyMoved(category string, want, got []dataset.Row, keys *glossary.Glossary) bool {
	belongs, moved := map[string]bool{}, 0
	for r, row := range want {
		if renderings := keys.Key(category, row.Key); !slices.Contains(renderings, got[r].Key) {
			for _, rendering := range renderings {
				belongs[rendering] = true
			}
		}
	}
	for r, row := range got {
		if belongs[row.Key] && !slices.Contains(keys.Key(category, want[r].Key), row.Key) {
			moved++
		}
	}
	return moved > 1 // One may be a poor translation.
}

// valueMoved finds two values that are each far more like the other's translation.
func valueMoved(values, theirs []value) bool {
	if len(values)*len(theirs) > mostMatched {
		return false
	}
	const margin = 1.5
	like := likeness(values, theirs)
	for i := range values {
		for j := range theirs {
			if values[i].row != values[j].row && like[i][j] > max(like[i][i], like[j][j])+margin && like[j][i] >= min(like[i][i], like[j][j]) {
				return true
			}
		}
	}
	return false
}
