package editor

import (
	"fmt"
	"slices"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/internal/journal"
)

var errEmpty = journal.Refuse("the text is empty: type some, or delete the item")

func (b *bench) rewrite(c *perturbed.Copy) (string, error) {
	at, text := b.At, &c.Title
	switch {
	case b.Text == "":
		return "", errEmpty
	case at.Hypothesis >= 0:
		// The marks were the old text's, and would vouch for a label whose own rows have changed.
		h := &c.Hypotheses[at.Hypothesis]
		text, h.Relevant = &h.Text, nil
		h.Withhold()
	case at.Value >= 0:
		value := &c.Rows[at.Row].Values[at.Value]
		text, value.Bits = &value.Text, value.Bits|perturbed.Edited
	case at.Row >= 0:
		if err := checkKey(c, b.Text, at.Row); err != nil {
			return "", err
		}
		text = &c.Rows[at.Row].Key
		remark(c, *text, b.Text)
	}
	was := *text
	*text = b.Text
	return fmt.Sprintf("changed “%s” to “%s”", was, b.Text), nil
}

// checkKey refuses what TabPert's files, which are JSON objects, could not tell apart. own is the key's row.
func checkKey(c *perturbed.Copy, key string, own int) error {
	if other := slices.IndexFunc(c.Rows, func(row perturbed.Row) bool { return row.Key == key }); key == dataset.TitleKey || other >= 0 && other != own {
		return journal.Refuse("%s has the key %q already: choose another", c.ID, key)
	}
	return nil
}

// remark keeps the marks on a row whose key changes.
func remark(c *perturbed.Copy, was, now string) {
	for _, h := range c.Hypotheses {
		if at := slices.Index(h.Relevant, was); at >= 0 {
			h.Relevant[at] = now
		}
	}
}

func (b *bench) addValue(c *perturbed.Copy) (string, error) {
	if b.At.Row < 0 {
		return "", journal.Refuse("choose a row for the value")
	} else if b.Text == "" {
		return "", errEmpty
	}
	row := &c.Rows[b.At.Row]
	row.Values = slices.Insert(row.Values, b.At.Value+1, perturbed.Value{Text: b.Text, Bits: perturbed.Added})
	return fmt.Sprintf("added “%s” to %s", b.Text, row.Key), nil
}

func (b *bench) addRow(c *perturbed.Copy) (string, error) {
	if b.Key == "" || b.Text == "" {
		return "", journal.Refuse("a row needs a key and a value")
	} else if err := checkKey(c, b.Key, -1); err != nil {
		return "", err
	}
	c.Rows = slices.Insert(c.Rows, b.At.Row+1, perturbed.Row{Key: b.Key, Values: []perturbed.Value{{Text: b.Text, Bits: perturbed.Added}}})
	return "added the row " + b.Key, nil
}

// cut takes an item out of a list.
func cut[T any](list *[]T, at int) T {
	item := (*list)[at]
	*list = slices.Delete(*list, at, at+1)
	return item
}

func (b *bench) remove(c *perturbed.Copy) (string, error) {
	switch at := b.At; {
	case at.Hypothesis >= 0:
		return fmt.Sprintf("deleted “%s”", cut(&c.Hypotheses, at.Hypothesis).Text), nil
	case at.Value >= 0:
		return fmt.Sprintf("deleted “%s”", cut(&c.Rows[at.Row].Values, at.Value).Text), nil
	case at.Row >= 0:
		return "deleted the row " + cut(&c.Rows, at.Row).Key, nil
	}
	return "", journal.Refuse("a title cannot be deleted")
}
