package desk

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/journal"
)

// A Term is a new rendering of a key or a name.
type Term struct {
	Lang string `json:"lang"`
	// Action is corrections.KeyRule or corrections.NameRule.
	Action corrections.Action `json:"action"`
	Source string             `json:"source"`
	Text   string             `json:"text"`
	// Was holds renderings to replace within longer texts, besides those that the name has alone.
	Was []string `json:"was"`
}

// A Reach is the segments that a Term touches.
type Reach struct {
	Touches []Touch `json:"touches"`
	// Doubts are those of Check.
	Doubts []string `json:"doubts"`
	Seen   string   `json:"seen"`
}

// A Touch is a row whose source is the term or mentions it.
type Touch struct {
	Line
	Category string `json:"category"`
	Title    string `json:"title"`
	// After is empty where no known rendering stands in the translation, and so a person must edit it.
	After string `json:"after"`
	// Own is set if a person has vouched for this very row, which no rule overrides.
	Own bool `json:"own"`

	row   row
	whole bool
}

// Reach shows what a term would change.
func (d *Desk) Reach(term Term) (Reach, error) {
	var ask func() []string
	reach, err := withLanguage(d, term.Lang, func(l *language) (Reach, error) {
		reach, rule, err := l.reach(term)
		if at := slices.IndexFunc(reach.Touches, func(t Touch) bool { return t.whole }); at >= 0 && rule.Text != "" {
			ask = reach.Touches[at].row.checker(rule.Text)
		}
		return reach, err
	})
	if ask != nil {
		reach.Doubts = ask()
	}
	return reach, err
}

func (l *language) reach(term Term) (Reach, *corrections.Entry, error) {
	rule := &corrections.Entry{Action: term.Action, Lang: l.tag, Source: strings.TrimSpace(term.Source), Text: strings.TrimSpace(term.Text)}
	if !rule.IsRule() {
		return Reach{}, nil, journal.Refuse("only a key or a name can be corrected everywhere")
	}
	reach, earlier := Reach{Touches: []Touch{}}, l.rules(rule.Action, rule.Source)
	rule.Replaces, rule.Was = ids(earlier), slices.Clone(term.Was)
	for i := range l.all {
		r, ok := l.at(int32(i))
		if !ok || ruleFor(l.all[i].Kind) != rule.Action || !corrections.Mentions(r.segment().Source, rule.Source) {
			continue
		}
		whole := strings.TrimSpace(r.segment().Source) == rule.Source
		if whole {
			rule.Was = append(rule.Was, r.segment().Translation, r.segment().Uncorrected().Translation)
		} else if rule.Action == corrections.KeyRule {
			continue
		}
		title, _ := l.at(l.byTable[l.all[i].TableID][0])
		reach.Touches = append(reach.Touches, Touch{Line: r.line(), Category: l.all[i].category, Title: title.segment().Source, Own: r.vouched(), row: r, whole: whole})
	}
	for _, e := range earlier {
		rule.Was = append(append(rule.Was, e.Text), e.Was...)
	}
	if rule.Was = renderings(rule.Was, rule.Text); rule.Action == corrections.KeyRule {
		rule.Was = nil
	}
	seen := slices.Clone(rule.Replaces)
	for i := range reach.Touches {
		t := &reach.Touches[i]
		if t.After, seen = rule.Text, append(seen, t.row.seen()); !t.whole {
			if t.After = corrections.Rename(t.Translation, rule.Was, rule.Text); !corrections.Mentions(t.After, rule.Text) {
				t.After = ""
			}
		}
	}
	reach.Seen = digest(seen...)
	return reach, rule, nil
}

// renderings puts the longest first, as a shorter one may be a part of it.
func renderings(texts []string, besides string) []string {
	for i := range texts {
		texts[i] = strings.TrimSpace(texts[i])
	}
	slices.Sort(texts)
	texts = slices.DeleteFunc(slices.Compact(texts), func(text string) bool { return text == "" || text == besides })
	slices.SortStableFunc(texts, func(a, b string) int { return len(b) - len(a) })
	return texts
}

// A Spread applies a Term to the chosen Touches of its Reach.
type Spread struct {
	Term
	By     string   `json:"by"`
	Seen   string   `json:"seen"`
	Chosen []string `json:"chosen"`
	// Always also makes a rule, which reaches every row that has no decision, now and in later splits.
	Always bool `json:"always"`
}

// Spread saves one act.
func (d *Desk) Spread(ctx context.Context, spread Spread) (Saved, error) {
	return withLanguage(d, spread.Lang, func(l *language) (Saved, error) {
		reach, rule, err := l.reach(spread.Term)
		if err != nil {
			return Saved{}, err
		}
		if reach.Seen != spread.Seen {
			return Saved{}, fmt.Errorf("some of these segments have changed since you saw them, so %w: look at them again", journal.ErrChanged)
		}
		var entries []*corrections.Entry
		if spread.Always {
			entries = append(entries, rule)
		}
		chosen := map[string]bool{}
		for _, id := range spread.Chosen {
			chosen[id] = true
		}
		for _, t := range reach.Touches {
			e := corrections.Entry{Action: corrections.Edit, Text: t.After}
			if !t.whole && !t.Own {
				e.Action = corrections.Patch
			}
			// A name within a text is saved with that text, since another model may spell it in a way that no rule knows.
			ruled := spread.Always && t.whole && len(t.row.textDecisions()) == 0
			if chosen[t.ID] && t.After != "" && !ruled && (t.After != t.Translation || t.whole && !t.Own) {
				entries = append(entries, t.row.entry(e))
			}
		}
		return l.save(ctx, spread.By, entries)
	})
}
