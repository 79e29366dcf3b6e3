package corrections

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"xinfotabs/langs"
)

func (e *Entry) validate() error {
	if e.Version > version {
		return fmt.Errorf("it has format %d, but this program knows only %d: upgrade xinfotabs", e.Version, version)
	}
	lacks, known := e.lacks()
	switch {
	case e.Version < 1 || e.ID == "" || blank(e.By):
		return errors.New("it lacks v, id or by")
	case !known:
		return fmt.Errorf("the action %q is unknown", e.Action)
	case lacks != "":
		return fmt.Errorf("this %s has no %s", e.Action, lacks)
	case slices.Contains(e.Replaces, e.ID):
		return errors.New("it replaces itself")
	case slices.ContainsFunc(e.Was, blank):
		return errors.New("was holds an empty text")
	case e.Action == Undo:
		return nil
	case e.Segment == "" && !e.IsRule():
		return fmt.Errorf("this %s has no segment", e.Action)
	}
	language, err := langs.Parse(e.Lang)
	e.Lang = language.String()
	return err
}

// lacks names a field that the entry's action needs and that is empty.
func (e *Entry) lacks() (field string, known bool) {
	var empty bool
	switch e.Action {
	case Accept:
		field, empty = "text", blank(e.Text) && !blank(e.Source)
	case Edit, Patch:
		field, empty = "text", blank(e.Text)
	case KeyRule, NameRule:
		field, empty = "source or text", blank(e.Source) || blank(e.Text)
	case Relabel:
		field, empty = "label", blank(e.Label)
	case Dismiss:
		field, empty = "flag", e.Flag == ""
	case Comment:
		field, empty = "note", blank(e.Note)
	case Rate:
		field, empty = "same", e.Same == nil
	case Undo:
		field, empty = "replaces", len(e.Replaces) == 0
	case Exclude:
	default:
		return "", false
	}
	if !empty {
		field = ""
	}
	return field, true
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
