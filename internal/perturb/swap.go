package perturb

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"

	"xinfotabs/internal/dataset/perturbed"
)

// The reasons for which a value that was to be swapped stays.
const (
	noDonor    = "no other value to take"
	noneFits   = "no other date fits"
	unreadable = "a date in the table cannot be read or moved"
)

// A draft is a copy while its values are swapped.
type draft struct {
	perturbed.Copy
	table    *subject
	readings []reading
	donors   *donors
	random   *rand.Rand
	stayed   map[string]int
}

// newDraft seeds each copy apart, so that it does not depend on how many others are made, or in what order.
func newDraft(table *subject, id string, attempt int, donors *donors) *draft {
	seed := sha256.Sum256(fmt.Append(nil, donors.options.Seed, attempt, " ", id))
	d := &draft{table.Original.Clone(), table, slices.Clone(table.readings), donors, rand.New(rand.NewChaCha8(seed)), map[string]int{}}
	d.ID = id
	for r, row := range d.Rows {
		d.Rows[r].Values = unswapped(row)
	}
	return d
}

// swapAll tells whether the table is possible in the end. One that was not at the start may be beyond mending.
func (d *draft) swapAll() bool {
	options := d.donors.options
	var dated []int
	for row, r := range d.table.readings {
		found := parts(d.table, row)
		if found == nil && d.random.Float64() < options.Probability {
			d.stayed[unreadable] += len(d.Rows[row].Values)
		}
		said := slices.Clip(d.table.folded[row])
		for v, part := range found {
			switch {
			case d.random.Float64() >= options.Probability && d.fits(row):
			case len(r.periods) == 0:
				if taken := d.swapValue(part, row, v, said); taken != nil {
					said = append(said, taken.folded)
				} else {
					d.stayed[noDonor]++
				}
			case d.pinned(row):
				d.stayed[unreadable] += len(part.values)
			default:
				dated = append(dated, row)
			}
		}
	}
	d.swapDates(dated)
	if options.plain {
		return true
	}
	fitAges(d.Rows, d.readings, options.From)
	for row := range d.Rows {
		if !d.fits(row) {
			return false
		}
	}
	return true
}

// swapDates first forgets the rows' own dates, so that a whole life may move to another century. If
// that keeps leading nowhere, each row must fit the others as they are.
func (d *draft) swapDates(rows []int) {
	const freeTries = 6
	for try := 0; ; try++ {
		for _, row := range rows {
			d.Rows[row].Values, d.readings[row] = unswapped(d.table.Original.Rows[row]), d.table.readings[row]
			if try < freeTries {
				d.readings[row].periods = nil
			}
		}
		stayed := 0
		stuck := slices.ContainsFunc(rows, func(row int) bool {
			if !d.swapRow(row) {
				d.readings[row], stayed = d.table.readings[row], stayed+len(d.Rows[row].Values)
			}
			return try < freeTries && !d.fits(row)
		})
		if !stuck {
			d.stayed[noneFits] += stayed
			return
		}
	}
}

// unswapped gives a row's values with no provenance, as the original may itself be a copy.
func unswapped(row perturbed.Row) []perturbed.Value {
	values := make([]perturbed.Value, len(row.Values))
	for v, value := range row.Values {
		values[v].Text = value.Text
	}
	return values
}

func (d *draft) fits(row int) bool {
	return d.donors.options.plain || fits(d.table.readings, d.readings, row)
}

// pinned tells whether a row's dates cannot be checked against another's, and so must stay.
func (d *draft) pinned(row int) bool {
	own := d.readings[row]
	return !d.donors.options.plain && slices.ContainsFunc(d.readings, func(r reading) bool {
		return r.vague && (r.dateRow || own.dateRow) || r.widowed && own.role == death
	})
}

// swapValue replaces value v of a row by one that is not among those said, and gives its donor or nil.
func (d *draft) swapValue(part *donor, row, v int, said []string) *donor {
	for donor := range d.donors.draw(part, d.random) {
		if !slices.Contains(said, donor.folded) {
			d.Rows[row].Values[v] = donor.placed(d.table, part.key)[0]
			return donor
		}
	}
	return nil
}

// swapRow replaces all of a row that has dates.
func (d *draft) swapRow(row int) bool {
	part, was := parts(d.table, row)[0], d.readings[row]
	for donor := range d.donors.draw(part, d.random) {
		if donor.ends(d.Rows[row]) || donor.ends(d.table.Original.Rows[row]) {
			continue
		}
		if d.readings[row].periods = donor.reading.periods; d.fits(row) {
			d.Rows[row].Values = donor.placed(d.table, part.key)
			return true
		}
		d.readings[row] = was
	}
	return false
}
