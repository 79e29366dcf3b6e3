package editor

import (
	"fmt"
	"slices"

	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/internal/dataset/tabpert"
	"xinfotabs/internal/journal"
)

var errNoHypothesis = journal.Refuse("choose a hypothesis")

func (b *bench) addHypothesis(c *perturbed.Copy) (string, error) {
	if b.Text == "" {
		return "", errEmpty
	}
	h := perturbed.Hypothesis{Split: b.family.Splits[0], Text: b.Text, Strategies: []string{"new"}}
	if b.At.Hypothesis >= 0 {
		h.Split = c.Hypotheses[b.At.Hypothesis].Split
	}
	// At the end, so that the other examples keep their ids.
	c.Hypotheses = append(c.Hypotheses, h)
	return fmt.Sprintf("added “%s”", b.Text), nil
}

// label withholds the label if none is given.
func (b *bench) label(c *perturbed.Copy) (string, error) {
	if b.At.Hypothesis < 0 {
		return "", errNoHypothesis
	}
	h := &c.Hypotheses[b.At.Hypothesis]
	if b.Text == "" {
		h.Withhold()
		return fmt.Sprintf("withheld the label of “%s”", h.Text), nil
	}
	if !slices.Contains(labels(b.folder), b.Text) {
		return "", journal.Refuse("%q is not one of the dataset's labels, %q", b.Text, labels(b.folder))
	}
	h.Label, h.Unconfirmed, h.Changed = b.Text, "", nil
	return fmt.Sprintf("gave %s to “%s”", b.Text, h.Text), nil
}

// labels are InfoTabS's for a dataset that has none.
func labels(folder *perturbed.Folder) []string {
	if len(folder.Labels) == 0 {
		return []string{"C", "E", "N"}
	}
	return folder.Labels
}

func (b *bench) mark(c *perturbed.Copy) (string, error) {
	if b.At.Hypothesis < 0 {
		return "", errNoHypothesis
	}
	for _, key := range b.Relevant {
		if !slices.ContainsFunc(c.Rows, func(row perturbed.Row) bool { return row.Key == key }) {
			return "", journal.Refuse("%s has no row %q", c.ID, key)
		}
	}
	for _, name := range b.Strategies {
		if !slices.Contains(tabpert.StrategyNames(), name) {
			return "", journal.Refuse("unknown strategy %q: choose from %q", name, tabpert.StrategyNames())
		}
	}
	h := &c.Hypotheses[b.At.Hypothesis]
	h.Relevant, h.Strategies = b.Relevant, b.Strategies
	return fmt.Sprintf("marked the rows and strategies of “%s”", h.Text), nil
}
