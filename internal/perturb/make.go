package perturb

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/internal/progress"
)

// mostAttempts is how often a copy is begun again if it is impossible, or is one that there is already.
const mostAttempts = 5

// The reasons for which a copy is dropped.
const (
	impossible = "its dates could not be made possible"
	repeated   = "the same as its original or another copy"
)

// makeCopies gives the families that are in the chosen splits. Any may give values.
func makeCopies(ctx context.Context, families []perturbed.Family, options Options, summary *Summary, display *progress.Display) (made perturbed.Made) {
	tables := iter.Map(families, func(family *perturbed.Family) *subject { return newSubject(*family, options.From) })
	donors := newDonors(tables, options)
	unwanted := func(split string) bool { return len(options.Splits) > 0 && !slices.Contains(options.Splits, split) }
	tables = slices.DeleteFunc(tables, func(table *subject) bool {
		return !slices.ContainsFunc(table.Splits, func(s string) bool { return !unwanted(s) })
	})
	task := display.Start("perturbing", int64(len(tables)), "tables")
	defer task.Done()
	made.KeyCategories = donors.keysByCategory()
	made.Families = iter.Map(tables, func(table **subject) perturbed.Family {
		defer task.Add(1)
		family := (*table).Family
		family.Splits, family.Original = slices.DeleteFunc(slices.Clone(family.Splits), unwanted), family.Original.Clone()
		family.Original.Hypotheses = slices.DeleteFunc(family.Original.Hypotheses, func(h perturbed.Hypothesis) bool { return unwanted(h.Split) })
		for n := 0; n < options.Copies && ctx.Err() == nil; n++ {
			if d, dropped := makeCopy(*table, family, copyID(family.Original.ID, n), donors); dropped != "" {
				summary.count(summary.Dropped, map[string]int{dropped: 1})
			} else {
				summary.count(summary.Stayed, d.stayed)
				family.Copies = append(family.Copies, d.Copy)
			}
		}
		return family
	})
	return made
}

func makeCopy(table *subject, family perturbed.Family, id string, donors *donors) (d *draft, dropped string) {
	for attempt := range mostAttempts {
		d = newDraft(table, id, attempt, donors)
		same := func(other perturbed.Copy) bool { return len(perturbed.Changes(other, d.Copy)) == 0 }
		if !d.swapAll() {
			dropped = impossible
		} else if same(family.Original) || slices.ContainsFunc(family.Copies, same) {
			dropped = repeated
		} else {
			d.Hypotheses = perturbed.Copy{Hypotheses: family.Original.Hypotheses}.Clone().Hypotheses
			for i := range d.Hypotheses {
				d.Hypotheses[i].Strategies = nil // They tell how the original was made.
			}
			d.Doubt(family.Original)
			return d, ""
		}
	}
	return nil, dropped
}

// copyID is TabPert's T19A where that cannot be read in two ways, and else Ebro-A.
func copyID(original string, n int) string {
	if strings.TrimRightFunc(original, unicode.IsDigit) == original {
		original += "-"
	}
	return original + string(rune('A'+n))
}

// adopt takes the copies from a dataset in which people made them. It counts those whose original is not there.
func adopt(families, copies []perturbed.Family) (adopted []perturbed.Family, orphans int) {
	byOriginal := map[string][]perturbed.Copy{}
	for _, c := range copies {
		id := c.Original.ID
		id = strings.TrimSuffix(id[:max(len(id)-1, 0)], "-")
		byOriginal[id] = append(byOriginal[id], c.Original)
	}
	orphans = len(copies)
	for _, family := range families {
		if family.Copies = byOriginal[family.Original.ID]; family.Copies == nil {
			continue
		}
		slices.SortFunc(family.Copies, func(a, b perturbed.Copy) int { return strings.Compare(a.ID, b.ID) })
		for _, c := range family.Copies {
			for i := range c.Hypotheses {
				h := &c.Hypotheses[i]
				if h.Original = ""; !slices.Contains(family.Splits, h.Split) {
					h.Split = family.Splits[0]
				}
			}
		}
		adopted, orphans = append(adopted, family), orphans-len(family.Copies)
	}
	return adopted, orphans
}
