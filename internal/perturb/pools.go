package perturb

import (
	"iter"
	"math/rand/v2"
	"slices"

	"xinfotabs/internal/dataset/perturbed"
)

// A pool names donors that may stand for each other. What may differ is left empty.
type pool struct{ split, category, table, key, keyCategory, shape string }

type donors struct {
	options    Options
	categories map[string]string
	// dates is above 0 for a folded key under which most rows state one. A postal code may look like a year.
	dates map[string]int
	pools map[pool][]*donor
}

// poolsOf gives the pool of a donor's key and, if values may come from other keys, that of its key
// category. near ones are of its table's category, even if others are allowed.
func (d *donors) poolsOf(part *donor, near bool) []pool {
	// A table that several splits have counts for the first, so that it carries no value from one to another.
	own := pool{part.table.Splits[0], "of " + part.table.Category, part.table.Original.ID, perturbed.FoldKey(part.key), "", part.shape()}
	if d.options.Sources&perturbed.OtherSplit != 0 {
		own.split = ""
	}
	if d.options.Sources&perturbed.OtherCategory != 0 && !near {
		own.category = ""
	}
	if d.options.Sources&perturbed.OtherTable != 0 {
		own.table = ""
	}
	wide := own
	wide.key, wide.keyCategory = "", d.categories[own.key]
	switch {
	case wide.keyCategory != "" || d.options.KeyCategories != nil:
	case part.reading.onlyDates && d.dates[own.key] > 0:
		wide.keyCategory = "Date"
	case own.shape == "money":
		wide.keyCategory = "Money"
	}
	if wide.keyCategory == "" || d.options.Sources&perturbed.OtherKey == 0 {
		return []pool{own}
	}
	return []pool{own, wide}
}

func newDonors(tables []*subject, options Options) *donors {
	d := &donors{options, keyCategories(options.KeyCategories), map[string]int{}, map[pool][]*donor{}}
	for _, table := range tables {
		for row, r := range table.readings {
			if key := perturbed.FoldKey(table.Original.Rows[row].Key); r.dateRow {
				d.dates[key]++
			} else {
				d.dates[key]--
			}
		}
	}
	for _, table := range tables {
		for row := range table.readings {
			for _, part := range parts(table, row) {
				pools := d.poolsOf(part, true)
				if options.Sources&perturbed.OtherCategory != 0 {
					pools = append(pools, d.poolsOf(part, false)...)
				}
				if part.reading.role == birth {
					part.values, part.cut = withoutName(part.values, options.From)
				}
				for _, p := range pools {
					d.pools[p] = append(d.pools[p], part)
				}
			}
		}
	}
	return d
}

// keysByCategory gives the key categories as TabPert's file has them, with the dataset's own spellings.
func (d *donors) keysByCategory() map[string][]string {
	keys := map[string][]string{}
	for p, parts := range d.pools {
		for _, part := range parts {
			if p.keyCategory != "" {
				keys[p.keyCategory] = append(keys[p.keyCategory], part.key)
			}
		}
	}
	for name := range keys {
		keys[name] = slices.Compact(slices.Sorted(slices.Values(keys[name])))
	}
	return keys
}

// draws is how many donors are tried for a place from its table's category, and then from any.
const draws = 40

// draw picks among pools evenly, so that a large key category does not crowd out the key itself.
func (d *donors) draw(place *donor, random *rand.Rand) iter.Seq[*donor] {
	return func(yield func(*donor) bool) {
		for _, near := range []bool{true, false} {
			pools := d.poolsOf(place, near)
			for range draws {
				if from := d.pools[pools[random.IntN(len(pools))]]; !yield(from[random.IntN(len(from))]) {
					return
				}
			}
		}
	}
}
