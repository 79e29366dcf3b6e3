package own

import (
	"reflect"
	"slices"
	"strconv"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/records"
)

// A numbering adds a sheet's examples to a split, which may have some from other sheets.
type numbering struct {
	counts map[string]int
	// places has the place among the split's extras of each of the sheet's.
	places []int
	extras int
}

func (r *reader) join(s sheet, row records.Row, columns dataset.Columns) *numbering {
	split, n := r.split(s.splitOf(row)), &numbering{counts: map[string]int{}}
	for i, sheet := range r.plan.Sheets {
		if sheet.Split == split.Name {
			r.plan.Sheets[i].Split = ""
			for _, example := range split.Examples {
				r.plan.Sheets[i].Records = append(r.plan.Sheets[i].Records, example.ID)
			}
		}
	}
	for _, column := range columns {
		at := split.Columns.Index(column.Name)
		if at < 0 {
			split.Columns = append(split.Columns, column)
		} else if known := split.Columns[at]; known.Type != column.Type || !reflect.DeepEqual(known.Fields, column.Fields) {
			r.addf(s, row, "the column %q has another type than in an earlier file of the split %s: give both the same", column.Spelling(), split.Name)
		}
		if column.IsExtra() {
			n.places = append(n.places, split.Columns.Extras().Index(column.Name))
		}
	}
	for i := range split.Examples {
		example := &split.Examples[i]
		n.counts[example.TableID]++
		example.Extra = append(example.Extra, nulls(len(split.Columns.Extras())-len(example.Extra))...)
	}
	n.extras = len(split.Columns.Extras())
	return n
}

func nulls(count int) []dataset.Datum {
	if count == 0 {
		return nil
	}
	return slices.Repeat([]dataset.Datum{{Null: true}}, count)
}

func (n *numbering) add(split *dataset.Split, example dataset.Example) (id string) {
	extra := nulls(n.extras)
	for i, at := range n.places {
		extra[at] = example.Extra[i]
	}
	n.counts[example.TableID]++
	example.ID, example.Extra = split.Name+":"+example.TableID+":"+strconv.Itoa(n.counts[example.TableID]), extra
	split.Examples = append(split.Examples, example)
	return example.ID
}
