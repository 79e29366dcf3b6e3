package editor

import (
	"fmt"
	"slices"

	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/internal/journal"
)

// move takes a value or a row from a copy, or copies it from the original.
func (b *bench) move(to *perturbed.Copy) (what string, err error) {
	from := new(b.family.Original.Clone())
	if b.From.Copy == from.ID {
		err = b.From.check(*from)
	} else {
		from, err = b.take(b.From)
	}
	switch {
	case err != nil:
		return "", err
	case b.From.Row < 0 || b.At.Hypothesis >= 0:
		return "", journal.Refuse("only values and rows can be moved, and only into a table")
	case b.From.Value < 0:
		return b.moveRow(from, to), nil
	case b.At.Row < 0:
		return "", journal.Refuse("choose a row for the value")
	}
	source, row, at := &from.Rows[b.From.Row], &to.Rows[b.At.Row], b.At.Value+1
	if source == row && b.From.Value < at {
		at--
	}
	value := cut(&source.Values, b.From.Value)
	if source != row {
		value = b.dragged(value, source.Key, row.Key)
	}
	row.Values = slices.Insert(row.Values, at, value)
	return fmt.Sprintf("put “%s” from %s in %s of %s", value.Text, from.ID, row.Key, to.ID), nil
}

// moveRow replaces any row of the same key, as that is how a row of the original is brought back.
func (b *bench) moveRow(from, to *perturbed.Copy) string {
	row, at := cut(&from.Rows, b.From.Row), b.At.Row+1
	if from != to {
		for v, value := range row.Values {
			row.Values[v] = b.dragged(value, row.Key, row.Key)
		}
		if same := slices.IndexFunc(to.Rows, func(other perturbed.Row) bool { return other.Key == row.Key }); same >= 0 {
			to.Rows[same] = row
			return fmt.Sprintf("replaced the row %s of %s by that of %s", row.Key, to.ID, from.ID)
		}
	} else if b.From.Row < at {
		at--
	}
	to.Rows = slices.Insert(to.Rows, at, row)
	return fmt.Sprintf("put the row %s from %s in %s", row.Key, from.ID, to.ID)
}

// dragged keeps a value's provenance true in its new place.
func (b *bench) dragged(value perturbed.Value, was, now string) perturbed.Value {
	if value.Table == "" && value.Bits&^(perturbed.Dragged|perturbed.Edited) == 0 {
		value.Table, value.Key = b.family.Original.ID, was
	}
	if value.Key != "" {
		was, value.Bits = value.Key, value.Bits&^perturbed.OtherKey
	}
	if value.Bits |= perturbed.Dragged; !perturbed.SameKey(was, now) {
		value.Bits |= perturbed.OtherKey
	}
	return value
}
