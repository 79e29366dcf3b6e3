package desk

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/audit/offline"
	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/journal"
	"xinfotabs/internal/problem"
)

// Imported tells what came of a reviewed file.
type Imported struct {
	Saved
	// Known counts the decisions that were there already.
	Known int `json:"known"`
	// Notes name the segments that need another look.
	Notes []string `json:"notes"`
}

// Import saves the decisions in a reviewed file, or none if any is faulty. One that crosses a
// decision made since the export is kept beside it, as a conflict.
func (d *Desk) Import(ctx context.Context, by string, reviews []offline.Review) (Imported, error) {
	result := Imported{Notes: []string{}}
	var entries []*corrections.Entry
	var checks []func() []string
	err := d.eachReviewed(reviews, func(r row, review offline.Review) error {
		all, err := r.reviewed(review)
		for _, e := range all {
			if r.Log.Has(e) {
				result.Known++
			} else {
				entries, checks = append(entries, e), append(checks, r.notes(review.Where, e))
			}
		}
		return err
	})
	if err != nil {
		return result, journal.Refuse("%w\nnothing was saved", err)
	}
	result.Saved, err = with(d, "", func(b *build, _ []*language) (Saved, error) { return b.write(ctx, by, entries, b.Log.Merge) })
	for _, notes := range iter.Map(checks, func(check *func() []string) []string { return (*check)() }) {
		result.Notes = append(result.Notes, notes...)
	}
	return result, err
}

// eachReviewed takes the lock once for each language. Its error lists every fault, in the order of the file.
func (d *Desk) eachReviewed(reviews []offline.Review, visit func(row, offline.Review) error) error {
	faults, byLanguage := make([]error, len(reviews)), map[string][]int{}
	for i, review := range reviews {
		byLanguage[review.Lang] = append(byLanguage[review.Lang], i)
	}
	for _, tag := range slices.Sorted(maps.Keys(byLanguage)) {
		_, err := withLanguage(d, tag, func(l *language) (any, error) {
			for _, i := range byLanguage[tag] {
				r, err := l.named(reviews[i].ID)
				if faults[i] = err; err == nil {
					faults[i] = visit(r, reviews[i])
				}
			}
			return nil, nil
		})
		if err != nil {
			faults[byLanguage[tag][0]] = err
		}
	}
	var problems problem.List
	for i, fault := range faults {
		if fault != nil {
			problems.Addf("%s: %w", reviews[i].Where, fault)
		}
	}
	return problems.Err()
}

// reviewed gives entries that replace only what the reviewer could know of.
func (r row) reviewed(review offline.Review) (entries []*corrections.Entry, err error) {
	s := r.segment()
	// A file may have trimmed the texts.
	source, text := review.Source, review.Translation
	if offline.Alike(source, s.Source) {
		source = s.Source
	}
	if !review.Edited && offline.Alike(text, s.Translation) {
		text = s.Translation
	}
	add := func(e corrections.Entry) {
		e.Lang, e.Segment, e.Source = r.tag, s.ID, source
		for _, id := range review.Replaces {
			if slices.ContainsFunc(r.Log.Find(id), e.SameMatter) {
				e.Replaces = append(e.Replaces, id)
			}
		}
		entries = append(entries, &e)
	}
	switch {
	case review.Exclude:
		err = r.checkLabel(corrections.Exclude, "")
		add(corrections.Entry{Action: corrections.Exclude})
	case review.Label != "":
		if at := slices.IndexFunc(r.labels, func(label string) bool { return strings.EqualFold(label, review.Label) }); at >= 0 && !slices.Contains(r.labels, review.Label) {
			review.Label = r.labels[at]
		}
		err = r.checkLabel(corrections.Relabel, review.Label)
		add(corrections.Entry{Action: corrections.Relabel, Label: review.Label})
	}
	if review.Edited {
		add(corrections.Entry{Action: corrections.Edit, Text: text})
	} else if review.Accept && r.lost(text) {
		err = errLost
	} else if review.Accept || review.Label != "" && !r.lost(text) {
		add(corrections.Entry{Action: corrections.Accept, Text: text})
	}
	if review.Comment != "" {
		add(corrections.Entry{Action: corrections.Comment, Note: review.Comment})
	}
	return entries, err
}

func (r row) notes(where string, e *corrections.Entry) func() []string {
	var notes []string
	check := func() []string { return nil }
	if e.Source != r.segment().Source {
		notes = append(notes, "its source has changed since the export, so it is kept as stale")
	} else if e.Action == corrections.Edit {
		check = r.checker(e.Text)
	}
	for _, rival := range r.Log.Rivals(e) {
		if !slices.Contains(e.Replaces, rival.ID) && rival.Source == e.Source && (rival.Text != e.Text || rival.Label != e.Label) {
			notes = append(notes, fmt.Sprintf("%s has decided otherwise since the export, so it is in conflict", rival.By))
		}
	}
	// A rule is no rival, as a segment's own text goes before it.
	if (e.Action == corrections.Edit || e.Action == corrections.Accept) && e.Source == r.segment().Source && len(r.textDecisions()) == 0 {
		for _, rule := range r.Log.Rules(r.tag, r.segment().Kind, e.Source) {
			if corrections.Mentions(r.segment().Translation, rule.Text) && !corrections.Mentions(e.Text, rule.Text) {
				notes = append(notes, fmt.Sprintf("%s has ruled that %q reads %q, which this overrides here", rule.By, rule.Source, rule.Text))
			}
		}
	}
	return func() []string {
		notes = append(notes, check()...)
		for i, note := range notes {
			notes[i] = fmt.Sprintf("%s (%s %s): %s", where, e.Lang, e.Segment, note)
		}
		return notes
	}
}
