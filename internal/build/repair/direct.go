package repair

import (
	"slices"

	"xinfotabs/langs/numeral"
	"xinfotabs/linearize"
)

// NeedsModel tells whether Translate would call the backend for a unit.
func (t Translator) NeedsModel(u Unit) bool {
	return slices.ContainsFunc(t.jobsOf(u), func(j *job) bool { return !j.done })
}

// isList tells whether a value has an item that needs no model, which is then kept from one.
func (t Translator) isList(u Unit) bool {
	return u.isValue() && slices.ContainsFunc(u.split(t.From, true), func(item Unit) bool {
		_, whole := t.direct(item)
		return whole && Letters(item.Text) != ""
	})
}

// direct writes a text that needs no model: one of settled terms, numbers, dates and punctuation.
func (t Translator) direct(u Unit) (string, bool) {
	if slices.ContainsFunc(u.Terms, func(term Term) bool { return term.Kind == Free }) {
		return "", false
	}
	whole := true
	written := u.rewrite(func(text string) string {
		if !whole || text == "" {
			return ""
		}
		if written, ok := numeral.Write(text, t.From, t.To); ok {
			return written
		}
		if linearize.Translatable(text) {
			whole = false
			return ""
		}
		return numeral.Conform(text, text, t.From, t.To)
	}, func(term Term, _ string) string { return term.Rendering })
	return written.Text, whole
}
