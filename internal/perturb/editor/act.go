package editor

import (
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/internal/journal"
)

// A place is a title, a row, a value or a hypothesis of one of a family's tables.
type place struct {
	Copy string `json:"copy"`
	// Revision is the copy's, as the person saw it.
	Revision string `json:"revision"`
	// Those that do not apply are -1.
	Row        int `json:"row"`
	Value      int `json:"value"`
	Hypothesis int `json:"hypothesis"`
}

// An act is what a person asks for.
type act struct {
	By     string `json:"by"`
	Family string `json:"family"`
	Verb   string `json:"verb"`
	At     place  `json:"at"`
	// From is what is moved, to stand after At.
	From       place    `json:"from"`
	Text       string   `json:"text"`
	Key        string   `json:"key"`
	Relevant   []string `json:"relevant"`
	Strategies []string `json:"strategies"`
}

var errStale = fmt.Errorf("someone has changed this table in the meantime, so %w: look at it as it is now, and try again", journal.ErrChanged)

// mostBytes is far more than any infobox's value, and keeps the log small.
const mostBytes = 10_000

// A bench holds the copies that one act changes.
type bench struct {
	act
	folder *perturbed.Folder
	family *perturbed.Family
	before []perturbed.Copy
	after  []*perturbed.Copy
}

func (a act) edit(folder *perturbed.Folder) (edit perturbed.Edit, err error) {
	b := &bench{act: a, folder: folder}
	if b.family, err = find(folder, a.Family); err != nil {
		return edit, err
	}
	if b.Text, b.Key = strings.TrimSpace(a.Text), strings.TrimSpace(a.Key); len(b.Text)+len(b.Key) > mostBytes || strings.ContainsRune(b.Text+b.Key, 0) {
		return edit, journal.Refuse("the text is over %d bytes, or has a NUL character: shorten or retype it", mostBytes)
	}
	c, err := b.take(a.At)
	if err != nil {
		return edit, err
	}
	verb, known := map[string]func(*perturbed.Copy) (string, error){
		"edit": b.rewrite, "add-value": b.addValue, "add-row": b.addRow, "delete": b.remove, "move": b.move,
		"add-hypothesis": b.addHypothesis, "label": b.label, "mark": b.mark, "settle": b.settle,
	}[a.Verb]
	if !known {
		return edit, journal.Refuse("unknown verb %q", a.Verb)
	}
	if edit.What, err = verb(c); err != nil {
		return edit, err
	}
	for i, after := range b.after {
		if a.Verb != "settle" {
			after.Doubt(b.before[i])
		}
		edit.Copies = append(edit.Copies, *after)
	}
	return edit, nil
}

// take gives a copy to change, if it is as the person saw it and has the place.
func (b *bench) take(at place) (*perturbed.Copy, error) {
	index := slices.IndexFunc(b.family.Copies, func(c perturbed.Copy) bool { return c.ID == at.Copy })
	if index < 0 {
		return nil, journal.Refuse("%q is no copy of %s, and the original cannot be changed", at.Copy, b.Family)
	}
	made := b.family.Copies[index]
	c, rivals := b.folder.Stand(made)
	switch {
	case b.folder.Revision(made) != at.Revision:
		return nil, errStale
	case rivals != nil && b.Verb != "settle":
		return nil, journal.Refuse("%s has edits that conflict: first choose which to keep", c.ID)
	case len(b.after) > 0 && b.after[0].ID == c.ID:
		return b.after[0], at.check(c)
	}
	b.before, b.after = append(b.before, c.Clone()), append(b.after, &c)
	return &c, at.check(c)
}

func (p place) check(c perturbed.Copy) error {
	values := 0
	if p.Row >= 0 && p.Row < len(c.Rows) {
		values = len(c.Rows[p.Row].Values)
	}
	if min(p.Row, p.Value, p.Hypothesis) < -1 || p.Row >= len(c.Rows) || p.Value >= values || p.Hypothesis >= len(c.Hypotheses) || p.Row >= 0 && p.Hypothesis >= 0 {
		return journal.Refuse("%s has no such place", c.ID)
	}
	return nil
}

func (b *bench) settle(c *perturbed.Copy) (string, error) {
	_, rivals := b.folder.Stand(*c)
	at := slices.IndexFunc(rivals, func(edit *perturbed.Edit) bool { return edit.ID == b.Text })
	if at < 0 {
		return "", journal.Refuse("%s has no such conflict", c.ID)
	}
	*c = rivals[at].Of(c.ID)
	return "kept the version by " + rivals[at].By, nil
}
