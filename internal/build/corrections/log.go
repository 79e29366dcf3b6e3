package corrections

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"xinfotabs/internal/journal"
)

// A Log is a folder's corrections. Any number of goroutines may read it, while none calls
// Refresh or Append.
type Log struct {
	*journal.File[Entry]
	sourceTag string
	// Entries is in the order of the file, without repeats.
	Entries []*Entry

	// byID has several entries for an id only if a copy of a line was changed by hand.
	byID      map[string][]*Entry
	bySubject map[subject][]*Entry
	undone    map[string]bool
	// names holds the names that have had a rule, by language and first letter, the longest first.
	names map[initial][]string
}

type initial struct {
	lang   string
	letter rune
}

func (l *Log) clear() {
	*l = Log{
		File: l.File, sourceTag: l.sourceTag,
		byID: map[string][]*Entry{}, bySubject: map[subject][]*Entry{}, undone: map[string]bool{}, names: map[initial][]string{},
	}
}

func (l *Log) add(e *Entry) {
	if slices.ContainsFunc(l.byID[e.ID], func(other *Entry) bool { return reflect.DeepEqual(e, other) }) {
		return
	}
	l.Entries, l.byID[e.ID] = append(l.Entries, e), append(l.byID[e.ID], e)
	if e.Action == Undo {
		for _, id := range e.Replaces {
			l.undone[id] = true
		}
		return
	}
	about := e.subject()
	if e.Action == NameRule && l.bySubject[about] == nil {
		letter, _ := utf8.DecodeRuneInString(about.name)
		key := initial{e.Lang, letter}
		at, _ := slices.BinarySearchFunc(l.names[key], about.name, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
		l.names[key] = slices.Insert(l.names[key], at, about.name)
	}
	l.bySubject[about] = append(l.bySubject[about], e)
}

// Find gives the entries that have an id.
func (l *Log) Find(id string) []*Entry { return l.byID[id] }

// Has tells whether the very decision is there, by anyone and not undone, though perhaps replaced.
func (l *Log) Has(e *Entry) bool {
	return slices.ContainsFunc(l.bySubject[e.subject()], func(o *Entry) bool {
		return !l.undone[o.ID] && o.Action == e.Action && o.Source == e.Source && o.Text == e.Text && o.Label == e.Label && o.Note == e.Note &&
			slices.Equal(o.Replaces, e.Replaces)
	})
}

// Undone tells whether an entry was withdrawn.
func (l *Log) Undone(id string) bool { return l.undone[id] }

// About gives the entries on a segment that are neither undone nor replaced, oldest first.
func (l *Log) About(tag, segment string) []*Entry { return l.heads(subject{lang: tag, name: segment}) }

// Rivals gives the entries that e must replace, if it is not to be in conflict with them.
func (l *Log) Rivals(e *Entry) []*Entry { return on(e.matter(), l.heads(e.subject())) }

func (l *Log) heads(about subject) (heads []*Entry) {
	entries := l.bySubject[about]
	if len(entries) == 0 {
		return nil
	}
	// What an undone entry replaced stays replaced if a later one went on from there.
	replaced := map[string]bool{}
	var ids []string
	for _, e := range entries {
		if !l.undone[e.ID] {
			ids = append(ids, e.Replaces...)
		}
	}
	for ; len(ids) > 0; ids = ids[1:] {
		if !replaced[ids[0]] {
			replaced[ids[0]] = true
			for _, e := range l.byID[ids[0]] {
				ids = append(ids, e.Replaces...)
			}
		}
	}
	for _, e := range entries {
		if !l.undone[e.ID] && !replaced[e.ID] {
			heads = append(heads, e)
		}
	}
	slices.SortFunc(heads, func(a, b *Entry) int { return cmp.Or(a.At.Compare(b.At), strings.Compare(a.ID, b.ID)) })
	return heads
}

func on(matter string, entries []*Entry) (found []*Entry) {
	for _, e := range entries {
		if e.matter() == matter {
			found = append(found, e)
		}
	}
	return found
}
