package perturbed

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// history is what the edits come to. That depends on the set of them and not on their order, so
// two people's files merge by concatenation.
type history struct {
	edits  []*Edit
	byCopy map[string][]*Edit
	undone map[string]bool
}

func (h *history) clear() { *h = history{byCopy: map[string][]*Edit{}, undone: map[string]bool{}} }

func (h *history) add(edit *Edit) {
	if h.byCopy == nil {
		h.clear()
	}
	if edit.Undoes != "" {
		h.undone[edit.Undoes] = true
		return
	}
	if slices.ContainsFunc(h.byCopy[edit.Copies[0].ID], func(other *Edit) bool { return other.ID == edit.ID && reflect.DeepEqual(other, edit) }) {
		return
	}
	h.edits = append(h.edits, edit)
	for _, c := range edit.Copies {
		h.byCopy[c.ID] = append(h.byCopy[c.ID], edit)
	}
}

// History gives the edits of a copy that are not undone, oldest first.
func (h *history) History(id string) []*Edit {
	edits := slices.DeleteFunc(slices.Clone(h.byCopy[id]), func(edit *Edit) bool { return h.undone[edit.ID] })
	slices.SortStableFunc(edits, func(a, b *Edit) int { return cmp.Or(a.At.Compare(b.At), strings.Compare(a.ID, b.ID)) })
	return edits
}

// heads gives the edits of a copy on which no other builds. More than one is a conflict.
func (h *history) heads(id string) []*Edit {
	edits, replaced := h.History(id), map[string]bool{}
	for _, edit := range edits {
		for _, earlier := range edit.Replaces {
			replaced[earlier] = true
		}
	}
	return slices.DeleteFunc(edits, func(edit *Edit) bool { return replaced[edit.ID] })
}

// CanUndo tells whether an edit is the last of each copy that it changed.
func (h *history) CanUndo(edit *Edit) bool {
	return !slices.ContainsFunc(edit.Copies, func(c Copy) bool { return !slices.Contains(h.heads(c.ID), edit) })
}

// Of gives a copy as the edit left it.
func (e *Edit) Of(id string) Copy {
	return e.Copies[slices.IndexFunc(e.Copies, func(c Copy) bool { return c.ID == id })].Clone()
}

// Stand gives a copy as it stands. If edits of it conflict, it gives them too, and the copy is the
// latest one's without its labels.
func (h *history) Stand(made Copy) (now Copy, rivals []*Edit) {
	heads := h.heads(made.ID)
	if len(heads) == 0 {
		return made.Clone(), nil
	}
	if now = heads[len(heads)-1].Of(made.ID); len(heads) == 1 {
		return now, nil
	}
	for i := range now.Hypotheses {
		now.Hypotheses[i].Withhold()
	}
	return now, heads
}

// View is Stand for a caller that changes nothing.
func (h *history) View(made Copy) (now Copy, rivals []*Edit) {
	if len(h.heads(made.ID)) == 0 {
		return made, nil
	}
	return h.Stand(made)
}

// Revision changes whenever what Stand gives does.
func (h *history) Revision(made Copy) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode([]any{made, h.heads(made.ID)}) // They hold nothing that JSON cannot.
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}
