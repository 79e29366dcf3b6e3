package perturb

import (
	"slices"
	"testing"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/layouts"
	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/internal/testenv"
)

func corpus(t *testing.T, name string) []perturbed.Family {
	t.Helper()
	data, err := layouts.Read(testenv.Corpora(t, name), dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return perturbed.FromDataset(data)
}

func countBroken(families []perturbed.Family, report func(perturbed.Copy, []string)) (faulty, all int) {
	for _, family := range families {
		for _, c := range family.Copies {
			if all++; broken(c) != nil {
				faulty++
				report(c, broken(c))
			}
		}
	}
	return faulty, all
}

func TestNoCopyOfInfoTabSBreaksADateRule(t *testing.T) {
	families := corpus(t, "infotabs")
	for _, splits := range [][]string{{"dev"}, nil} {
		options, summary := defaults(), newSummary()
		options.Splits = splits
		faulty, all := countBroken(makeCopies(t.Context(), families, options, summary, nil).Families, func(c perturbed.Copy, rules []string) {
			t.Errorf("%s breaks %q", c.ID, rules)
		})
		t.Logf("splits %v: %d of %d copies break a rule; dropped %v", splits, faulty, all, summary.Dropped)
	}
	options, byRule := defaults(), map[string]int{}
	options.Splits, options.plain = []string{"dev"}, true
	faulty, all := countBroken(makeCopies(t.Context(), families, options, newSummary(), nil).Families, func(_ perturbed.Copy, rules []string) {
		for _, rule := range rules {
			byRule[rule]++
		}
	})
	if t.Logf("dev, plain swaps: %d of %d copies break a rule: %v", faulty, all, byRule); faulty == 0 {
		t.Error("the checker finds nothing in plain swaps")
	}
}

// Each row of each of TabPert's tables is changed alone, with the marks hidden.
func TestLabelsAgainstTheRowsThatPeopleMarked(t *testing.T) {
	var marked, guessed, hypotheses, whole int
	for _, family := range corpus(t, "tabpert") {
		table := family.Original
		likely := table.Likely()
		for _, h := range table.Hypotheses {
			found := 0
			for r, row := range table.Rows {
				if !slices.Contains(h.Relevant, row.Key) {
					continue
				}
				changed := table.Clone()
				changed.Rows[r].Values = []perturbed.Value{{Text: "another"}}
				changed.Hypotheses = []perturbed.Hypothesis{{Text: h.Text, Label: h.Label}, h}
				if changed.Doubt(table); changed.Hypotheses[0].Label != "" || changed.Hypotheses[1].Label != "" {
					t.Errorf("%s: %q keeps its label though %q changed", table.ID, h.Text, row.Key)
				}
				if marked++; slices.Contains(likely(h.Text), row.Key) {
					guessed, found = guessed+1, found+1
				}
			}
			if len(h.Relevant) > 0 {
				if hypotheses++; found >= len(h.Relevant) {
					whole++
				}
			}
		}
	}
	t.Logf("the guess finds %d of %d marked rows, and all of them for %d of %d hypotheses", guessed, marked, whole, hypotheses)
	if guessed*4 < marked*3 {
		t.Error("the guess finds under three in four")
	}
}
