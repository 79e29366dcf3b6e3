package repair

import (
	"xinfotabs/langs/numeral"
	"xinfotabs/linearize"
)

// direct writes a text that needs no model: one of settled terms, numbers, dates and punctuation.
func (t Translator) direct(u Unit) (string, bool) {
	whole := true
	written := u.rewrite(func(text string) string {
		if written, ok := numeral.Write(text, t.From, t.To); ok {
			return written
		}
		whole = whole && !linearize.Translatable(text)
		return numeral.Conform(text, text, t.From, t.To)
	}, func(term Term, _ string) string {
		whole = whole && term.Kind != Free
		return term.Rendering
	})
	return written.Text, whole
}
