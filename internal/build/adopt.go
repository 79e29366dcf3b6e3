package build

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/dataset"
	"xinfotabs/linearize/source"
	"xinfotabs/quality/check"
)

// misaligned flags an imported segment whose place in its table is a guess.
const misaligned = "misaligned"

// importedModel stands in the model column.
var importedModel = "imported"

// adoptAll takes every imported segment as it is, with a flag for each of its faults.
func (r *run) adoptAll(ctx context.Context) (int, error) {
	for _, t := range r.targets {
		t.signatures[translateStage] = fmt.Sprint(importedModel, "|checks:", check.Version)
		t.review(r.reviewer(t))
		for i := range t.rows {
			if faults := t.importedFaults(i); t.hasImported(i) {
				t.adopt(i, *t.imported[t.rows[i].ID].Translation, faults)
			} else {
				t.rows[i].Flags, t.faults[i] = []string{untranslated}, []check.Fault{{Name: untranslated, Reason: "the translation lacks it"}}
			}
		}
	}
	return 0, ctx.Err()
}

func (r *run) reviewer(t *target) repair.Reviewer { return repair.NewReviewer(r.options.From, t.To) }

func (t *target) hasImported(i int) bool {
	segment := t.imported[t.rows[i].ID]
	return segment.Translation != nil && segment.Source == t.rows[i].Source
}

// review checks each imported segment by itself.
func (t *target) review(reviewer repair.Reviewer) {
	t.reviewed = make([][]check.Fault, len(t.rows))
	iter.ForEachIdx(t.reviewed, func(i int, faults *[]check.Fault) {
		if !t.hasImported(i) {
			return
		}
		segment, find := t.imported[t.rows[i].ID], reviewer.CellFaults
		if t.rows[i].Kind == dataset.Hypothesis {
			find = reviewer.Faults
		}
		if *faults = find(segment.Source, t.texts[i].Text, *segment.Translation); segment.Misaligned != "" {
			*faults = append(*faults, check.Fault{Name: misaligned, Reason: segment.Misaligned})
		}
	})
}

// importedFaults also holds a hypothesis to its table's title, which must be settled by then.
func (t *target) importedFaults(i int) []check.Fault {
	row, title := t.rows[i], t.rows[t.titles[t.rows[i].TableID]]
	if row.Kind != dataset.Hypothesis || !t.hasImported(i) || source.Mentions(row.Source, []string{title.Source}) == nil ||
		repair.Holds(*t.imported[row.ID].Translation, title.Translation) {
		return t.reviewed[i]
	}
	reason := fmt.Sprintf("its table spells the title %q", strings.TrimSpace(title.Translation))
	return append(slices.Clip(t.reviewed[i]), check.Fault{Name: check.LostName, Reason: reason})
}

func (t *target) adopt(i int, translation string, faults []check.Fault) {
	row := &t.rows[i]
	row.Translation, row.Model, t.faults[i] = strings.TrimSpace(translation), &importedModel, faults
	row.Flags = slices.DeleteFunc(slices.Clone(t.texts[i].Flags), func(flag string) bool { return flag == source.Respelled })
	for _, fault := range faults {
		if !slices.Contains(row.Flags, fault.Name) {
			row.Flags = append(row.Flags, fault.Name)
		}
	}
}

// adoptIfSound keeps an imported segment that has no fault, and has what is redone agree with it.
func (t *target) adoptIfSound(i int) bool {
	if !t.hasImported(i) || len(t.importedFaults(i)) > 0 {
		return false
	}
	t.adopt(i, *t.imported[t.rows[i].ID].Translation, nil)
	switch text := t.texts[i]; text.Kind {
	case dataset.Title:
		t.briefer.SetTitle(text.Table, t.rows[i].Translation)
	case dataset.Key:
		t.keys[tableKey{text.Table, text.Text}] = t.rows[i].Translation
	}
	return true
}

// adoptRepeatedKey has a key read as it does in another row of its table, where the imported one was kept.
func (t *target) adoptRepeatedKey(i int) bool {
	text := t.texts[i]
	if text.Kind != dataset.Key {
		return false
	}
	rendering, kept := t.keys[tableKey{text.Table, text.Text}]
	if kept {
		t.adopt(i, rendering, nil)
	}
	return kept
}

func (t *target) adopted(i int) bool { return t.rows[i].Model == &importedModel }
