package desk

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/journal"
)

// A Decision is what a person made of one row.
type Decision struct {
	By     string             `json:"by"`
	Action corrections.Action `json:"action"`
	Lang   string             `json:"lang"`
	ID     string             `json:"id"`
	// Seen is that of the Item or the Question that the person had before them.
	Seen  string `json:"seen"`
	Text  string `json:"text"`
	Label string `json:"label"`
	Flag  string `json:"flag"`
	Note  string `json:"note"`
	Same  *bool  `json:"same"`
}

// Decide saves a decision, unless the row has changed since the person saw it.
func (d *Desk) Decide(ctx context.Context, decision Decision) (Saved, error) {
	return withRow(d, decision.Lang, decision.ID, func(r row) (Saved, error) {
		entries, err := r.entriesFor(decision)
		if err != nil {
			return Saved{}, err
		}
		if seen := r.seen(); decision.Action == corrections.Rate && decision.Seen != r.question().Seen ||
			decision.Action != corrections.Rate && decision.Action != corrections.Comment && decision.Seen != seen {
			return Saved{}, r.changed()
		}
		return r.save(ctx, decision.By, entries)
	})
}

func (r row) entriesFor(d Decision) ([]*corrections.Entry, error) {
	s := r.segment()
	e := corrections.Entry{Action: d.Action, By: strings.TrimSpace(d.By), Note: strings.TrimSpace(d.Note)}
	switch d.Action {
	case corrections.Accept:
		if e.Text = s.Translation; r.lost(e.Text) {
			return nil, errLost
		}
	case corrections.Edit:
		e.Text = strings.TrimSpace(d.Text)
	case corrections.Dismiss:
		if e.Text, e.Flag = s.Translation, d.Flag; !slices.Contains(r.dismissible(), d.Flag) {
			return nil, journal.Refuse("%s has no flag %q to dismiss", s.ID, d.Flag)
		}
	case corrections.Rate:
		machine := s.Uncorrected()
		e.Source, e.Text, e.Same = machine.Source, machine.Translation, d.Same
	case corrections.Exclude, corrections.Relabel:
		return r.labelEntries(e, d.Label)
	case corrections.Comment:
	default:
		return nil, journal.Refuse("there is no action %q", d.Action)
	}
	return []*corrections.Entry{r.entry(e)}, nil
}

var errLost = journal.Refuse("an empty translation cannot be accepted: write one")

// lost tells whether a text leaves out all of the row's source. Accepting it would keep it over any later model's.
func (r row) lost(text string) bool {
	return strings.TrimSpace(text) == "" && strings.TrimSpace(r.segment().Source) != ""
}

// labelEntries also keeps the text that a new label was given for, which another model would change.
func (r row) labelEntries(e corrections.Entry, label string) ([]*corrections.Entry, error) {
	s := r.segment()
	if err := r.checkLabel(e.Action, label); err != nil {
		return nil, err
	}
	if e.Action == corrections.Exclude {
		return []*corrections.Entry{r.entry(e)}, nil
	}
	e.Label = label
	entries := []*corrections.Entry{r.entry(e)}
	if len(r.textDecisions()) == 0 && !r.lost(s.Translation) {
		entries = append(entries, r.entry(corrections.Entry{Action: corrections.Accept, Text: s.Translation}))
	}
	return entries, nil
}

func (r row) checkLabel(action corrections.Action, label string) error {
	example, ok := r.examples[r.segment().ID]
	if !ok || r.language == r.source {
		return journal.Refuse("only a translated hypothesis can be excluded or relabelled, and %s in %s is none", r.segment().ID, r.tag)
	}
	if action == corrections.Relabel && (label == example.Label || label == "") {
		return journal.Refuse("%s has the label %q in the source: give another, or undo the decision that changed it", example.ID, example.Label)
	}
	if action == corrections.Relabel && r.labels != nil && !slices.Contains(r.labels, label) {
		return journal.Refuse("the dataset has no label %q: use one of %q", label, r.labels)
	}
	return nil
}

// dismissible gives the flags that the build raised. Those of corrections go when their cause does.
func (r row) dismissible() []string {
	return slices.DeleteFunc(slices.Clone(r.segment().Flags), func(flag string) bool { return states[flag] != 0 })
}

// entry makes e one about the row, which replaces those that are there on its matter.
func (r row) entry(e corrections.Entry) *corrections.Entry {
	if e.Lang, e.Segment = r.tag, r.segment().ID; e.Action != corrections.Rate {
		e.Source = r.segment().Source
	}
	e.Replaces = ids(r.Log.Rivals(&e))
	return &e
}

func ids(entries []*corrections.Entry) (ids []string) {
	for _, e := range entries {
		ids = append(ids, e.ID)
	}
	return ids
}

// AcceptAll accepts the open rows that a filter chooses, if it still chooses count rows of the
// build that the person saw. It leaves empty ones, and those on which a decision is stale, disputed or overdue.
func (d *Desk) AcceptAll(ctx context.Context, by string, f Filter, count int, buildID string) (Saved, error) {
	return with(d, f.lang, func(b *build, languages []*language) (Saved, error) {
		var entries []*corrections.Entry
		total := 0
		f.each(languages, func(r row, c *card) {
			if total++; c.states&(open|alarming|stale) == open && !r.lost(r.segment().Translation) {
				entries = append(entries, r.entry(corrections.Entry{Action: corrections.Accept, Text: r.segment().Translation}))
			}
		})
		if total != count || buildID != b.id() {
			return Saved{}, fmt.Errorf("these rows have changed since you saw them, so %w: look at them again", journal.ErrChanged)
		}
		return b.save(ctx, by, entries)
	})
}
