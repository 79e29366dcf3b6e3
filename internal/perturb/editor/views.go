package editor

import (
	"slices"
	"time"

	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/internal/journal"
)

// A listed family counts its hypotheses, and those without a label.
type listed struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	All   int    `json:"all"`
	Open  int    `json:"open"`
}

func list(folder *perturbed.Folder) []listed {
	families := make([]listed, len(folder.Families))
	for i, family := range folder.Families {
		families[i] = listed{ID: family.Original.ID, Title: family.Original.Title}
		for _, made := range family.Copies {
			c, _ := folder.Stand(made)
			families[i].All += len(c.Hypotheses)
			families[i].Open += len(slices.DeleteFunc(c.Hypotheses, func(h perturbed.Hypothesis) bool { return h.Label != "" }))
		}
	}
	return families
}

type shownFamily struct {
	Category string `json:"category"`
	// Tables has the original first, and History the newest edit.
	Tables  []shownCopy `json:"tables"`
	History []shownEdit `json:"history"`
}

type shownCopy struct {
	perturbed.Copy
	Revision string      `json:"revision,omitempty"`
	Rivals   []shownEdit `json:"rivals,omitempty"`
}

type shownEdit struct {
	ID       string    `json:"id"`
	At       time.Time `json:"at"`
	By       string    `json:"by"`
	What     string    `json:"what"`
	Copy     string    `json:"copy"`
	Undoable bool      `json:"undoable"`
}

func find(folder *perturbed.Folder, id string) (*perturbed.Family, error) {
	if at := slices.IndexFunc(folder.Families, func(f perturbed.Family) bool { return f.Original.ID == id }); at >= 0 {
		return &folder.Families[at], nil
	}
	return nil, journal.Refuse("there are no copies of the table %q", id)
}

func show(folder *perturbed.Folder, id string) (shown shownFamily, err error) {
	family, err := find(folder, id)
	if err != nil {
		return shown, err
	}
	showEdits := func(edits []*perturbed.Edit) (all []shownEdit) {
		for _, e := range edits {
			all = append(all, shownEdit{e.ID, e.At, e.By, e.What, e.Copies[0].ID, folder.CanUndo(e)})
		}
		return all
	}
	shown = shownFamily{Category: family.Category, Tables: []shownCopy{{Copy: family.Original}}}
	for _, made := range family.Copies {
		c, rivals := folder.Stand(made)
		shown.Tables = append(shown.Tables, shownCopy{c, folder.Revision(made), showEdits(rivals)})
	}
	shown.History = showEdits(history(folder, family))
	return shown, nil
}

// history gives a family's edits, newest first.
func history(folder *perturbed.Folder, family *perturbed.Family) (edits []*perturbed.Edit) {
	for _, c := range family.Copies {
		edits = append(edits, slices.DeleteFunc(folder.History(c.ID), func(e *perturbed.Edit) bool { return e.Copies[0].ID != c.ID })...)
	}
	slices.SortStableFunc(edits, func(a, b *perturbed.Edit) int { return a.At.Compare(b.At) })
	slices.Reverse(edits)
	return edits
}
