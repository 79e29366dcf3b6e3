// Package corrections keeps people's decisions about a build, and applies them to its rows.
//
// The decisions are lines of corrections.jsonl, which only grows. What they come to depends on
// the set of lines and not on their order, so two people's files merge by concatenation.
package corrections

import (
	"strings"
	"time"
)

const version = 1

// An Action is what an Entry does.
type Action string

// The actions. docs/reference/formats.md says what each needs.
const (
	// Accept and Edit vouch for the whole of a segment's text.
	Accept Action = "accept"
	Edit   Action = "edit"
	// Patch gives a text in which a name was replaced, and the rest not read.
	Patch Action = "patch"
	// KeyRule and NameRule reach every segment that has no decision of its own.
	KeyRule  Action = "key"
	NameRule Action = "name"
	Exclude  Action = "exclude"
	Relabel  Action = "relabel"
	Dismiss  Action = "dismiss"
	Comment  Action = "comment"
	Rate     Action = "rate"
	// Undo withdraws the entries that it Replaces, so that those before them hold again.
	Undo Action = "undo"
)

// An Entry is a line of the file.
type Entry struct {
	// Version comes first, as the reader finds by it where an entry starts.
	Version int       `json:"v"`
	ID      string    `json:"id"`
	At      time.Time `json:"at"`
	By      string    `json:"by"`
	Action  Action    `json:"action"`
	Lang    string    `json:"lang,omitempty"`
	Segment string    `json:"segment,omitempty"`
	// Source is the text that was translated, as the person saw it.
	Source string `json:"source,omitempty"`
	// Text is the translation that is given, or that the entry is about.
	Text string `json:"text,omitempty"`
	// Was holds the renderings that a NameRule replaces within longer texts.
	Was   []string `json:"was,omitempty"`
	Label string   `json:"label,omitempty"`
	Flag  string   `json:"flag,omitempty"`
	Same  *bool    `json:"same,omitempty"`
	Note  string   `json:"note,omitempty"`
	// Replaces names the entries that the person had before them. Two entries on one matter,
	// of which neither replaces the other, are a conflict.
	Replaces []string `json:"replaces,omitempty"`
	// Batch is shared by the entries that one act made.
	Batch string `json:"batch,omitempty"`
}

// A subject is a segment, or the key or name of a rule, in a language.
type subject struct {
	lang string
	rule Action
	name string
}

func (e *Entry) subject() subject {
	if e.IsRule() {
		return subject{e.Lang, e.Action, strings.TrimSpace(e.Source)}
	}
	return subject{lang: e.Lang, name: e.Segment}
}

// IsRule tells whether the entry is about a key or a name, and not about one segment.
func (e *Entry) IsRule() bool { return e.Action == KeyRule || e.Action == NameRule }

// The matters that most entries decide about their subject.
const textMatter, labelMatter = "text", "label"

// matter is the question that an entry answers about its subject.
func (e *Entry) matter() string {
	switch e.Action {
	case Exclude, Relabel:
		return labelMatter
	case Dismiss:
		return "flag " + e.Flag
	case Rate:
		return "rating " + e.By
	case Comment:
		return "comment " + e.ID
	}
	return textMatter
}

// Decides tells whether the entry is about a text or a label, and so is more than a remark.
func (e *Entry) Decides() bool { return e.matter() == textMatter || e.matter() == labelMatter }

// SameMatter tells whether two entries answer one question.
func (e *Entry) SameMatter(other *Entry) bool {
	return e.subject() == other.subject() && e.matter() == other.matter()
}
