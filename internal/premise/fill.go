package premise

import (
	"fmt"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/dataset"
)

// Fill gives a language's dataset with each example's Premise in the form. dir is the built
// folder. source has the same tables in the source's language, with its corrections.
func Fill(dir, tag string, form Form, source, own dataset.Dataset) (dataset.Dataset, error) {
	return fill(dir, tag, form, source, own, false)
}

// FillBack is Fill for a language's texts once they are put back into the source's language.
// It keeps the rows that were chosen in the language.
func FillBack(dir, tag string, form Form, source, back dataset.Dataset) (dataset.Dataset, error) {
	return fill(dir, tag, form, source, back, true)
}

func fill(dir, tag string, form Form, source, own dataset.Dataset, back bool) (dataset.Dataset, error) {
	if form == (Form{}) {
		return own, nil
	}
	if err := form.Check(); err != nil {
		return dataset.Dataset{}, fmt.Errorf("the manifest of %s: %w", dir, err)
	}
	notes, err := ReadNotes(dir, tag)
	if err != nil {
		return dataset.Dataset{}, err
	}
	if back {
		notes.Sentences = nil
	}
	if own, err = notes.Fill(form, source, own); err != nil {
		return dataset.Dataset{}, outOfDate(dir, fmt.Errorf("%s %w", notesPath(dir, tag), err))
	}
	return own, nil
}

// Fill writes the premises from these notes.
func (n Notes) Fill(form Form, source, own dataset.Dataset) (dataset.Dataset, error) {
	ids, tables := TableIDs(own), map[string]written{}
	write := func(id *string) written {
		return n.write(n.outline(form, source.Tables[*id], own.Tables[*id]), own.Tables[*id])
	}
	for i, table := range iter.Map(ids, write) {
		tables[ids[i]] = table
	}
	own.Splits = slices.Clone(own.Splits)
	for s, split := range own.Splits {
		own.Splits[s].Examples = slices.Clone(split.Examples)
		for i, example := range split.Examples {
			table := tables[example.TableID]
			premise := table.whole
			if form.Rows > 0 && len(table.rows) > form.Rows {
				kept := n.Rows[RowsKey(example.ID, form.Rows, len(table.rows))]
				if len(kept) != form.Rows || slices.Min(kept) < 0 || slices.Max(kept) >= len(table.rows) {
					return own, fmt.Errorf("lacks the rows for %s", example.ID)
				}
				premise = table.with(kept)
			}
			own.Splits[s].Examples[i].Premise = premise
		}
	}
	return own, nil
}
