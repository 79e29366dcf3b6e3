package corrections

import (
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
)

// The values of a segment's Review.
const (
	Accepted  = "accepted"
	Corrected = "corrected"
	// Patched text has had a name replaced, and is otherwise unread.
	Patched = "patched"
)

// The flags that corrections bring.
const (
	// Stale marks a segment with a decision that was made on another source text.
	Stale = "stale"
	// Conflict marks one on which people disagree.
	Conflict = "conflict"
	// Outdated marks a translation that was made before its source was corrected.
	Outdated   = "outdated"
	Excluded   = "excluded"
	Relabelled = "relabelled"
)

// Stand gives a row as it stands. published may have had any corrections applied before, and
// source is its source's text as that stands.
func (l *Log) Stand(tag string, published output.Segment, source string) output.Segment {
	// Most builds have no corrections.
	if len(l.Entries) == 0 && published.Machine == nil && published.Source == source {
		return published
	}
	s := standing{Segment: published.Uncorrected(), scored: tag != l.sourceTag}
	machine, own := s.Segment, l.About(tag, published.ID)
	current := slices.DeleteFunc(slices.Clone(own), func(e *Entry) bool { return e.Source != source })
	s.Source = source
	if decisions := on(textMatter, current); decisions != nil {
		s.decide(decisions)
	} else {
		l.applyRules(tag, &s)
	}
	if source != machine.Source && (s.Review == "" || s.Review == Patched) {
		s.dropScores()
		s.alarm(Outdated, fmt.Sprintf("it translates %q, and the next build will redo it", machine.Source))
	}
	for _, e := range current {
		if e.Action == Dismiss && e.Text == s.Translation && slices.Contains(machine.Flags, e.Flag) {
			s.dismiss(e.Flag)
		}
	}
	s.label(on(labelMatter, current))
	for _, e := range own {
		if e.Source != source && e.Decides() && on(e.matter(), current) == nil {
			s.flag(Stale, fmt.Sprintf("a decision was made when the source read %q, and is not applied", e.Source))
			break
		}
	}
	if s.touched {
		s.Machine = machine.AsMachine()
	}
	return s.Segment
}

func (l *Log) applyRules(tag string, s *standing) {
	whole := strings.TrimSpace(s.Source)
	if s.Kind == dataset.Key {
		s.decide(l.Rules(tag, s.Kind, whole))
		return
	}
	for _, name := range l.namesIn(tag, s.Source) {
		rules := l.heads(subject{tag, NameRule, name})
		if name == whole || disagree(rules) {
			s.decide(rules)
			continue
		}
		for _, rule := range rules {
			if text := Rename(s.Translation, rule.Was, rule.Text); text != s.Translation {
				s.decide([]*Entry{{Action: Patch, Text: text}})
			}
		}
	}
}

// Rules gives the rules that bear on a segment, if it has no decision of its own.
func (l *Log) Rules(tag string, kind dataset.Kind, source string) (rules []*Entry) {
	if kind == dataset.Key {
		return l.heads(subject{tag, KeyRule, strings.TrimSpace(source)})
	}
	for _, name := range l.namesIn(tag, source) {
		rules = append(rules, l.heads(subject{tag, NameRule, name})...)
	}
	return rules
}

func disagree(entries []*Entry) bool {
	return slices.ContainsFunc(entries, func(e *Entry) bool { return e.Text != entries[0].Text })
}
