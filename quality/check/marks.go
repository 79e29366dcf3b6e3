package check

import (
	"fmt"
	"html"
	"strings"
)

// Marks is markup that the source does not have: quotes, pipes, a model's special tokens or
// HTML entities. A lost pipe is one too.
const Marks = "marks"

// In texts of more words than these, people put quotes around a title or a term.
const longestForAddedQuotes, longestForQuotedSubject = 4, 16

var residue = []string{"<unk>", "<pad>", "<s>", "</s>", "<extra_id_", "[unk]", "⁇", "\ufffd", "▁", "@@", "__", "**", "```", "//", "''", "|"}

func marks(p *pair) string {
	source, translation := strings.ToLower(p.source.raw), strings.ToLower(p.translation.raw)
	for _, mark := range residue {
		if strings.Count(translation, mark) > strings.Count(source, mark) && (mark != "''" || !strings.ContainsAny(source, quotes)) {
			return fmt.Sprintf("%q is left in", mark)
		}
	}
	switch {
	case strings.Count(translation, "|") < strings.Count(source, "|"):
		return "a pipe is lost"
	case hasEntity(translation) && !hasEntity(source):
		return "an HTML entity is left in"
	case p.addedQuotes():
		return "quotes are added"
	}
	return ""
}

// hasEntity asks for the semicolon, without which "R&reg" would count.
func hasEntity(raw string) bool {
	for _, rest := range strings.Split(raw, "&")[1:] {
		if name, _, ok := strings.Cut(rest, ";"); ok && !strings.HasSuffix(html.UnescapeString("&"+name+";"), name[len(name)/2:]+";") {
			return true
		}
	}
	return false
}

func (p *pair) addedQuotes() bool {
	if !strings.ContainsAny(p.translation.raw, quotes) || strings.ContainsAny(p.source.raw, quotes+"《‘") || p.source.singleQuoted() {
		return false
	}
	if len(p.source.words) <= longestForAddedQuotes {
		return true
	}
	// The quotes that mark a name for a model stand around a Kept text, or the sentence's subject.
	subject := strings.IndexAny(p.translation.raw, quotes) == 0 && len(p.source.words) <= longestForQuotedSubject
	for i, w := range p.translation.words {
		if (w.opaque || subject && i > 0) && strings.ContainsAny(p.translation.before(i), quotes) {
			return true
		}
	}
	return false
}

// singleQuoted tells whether a word opens with a single quote, or a sentence ends in one.
func (t text) singleQuoted() bool {
	for i := range t.words {
		if gap := t.before(i); strings.HasSuffix(gap, "'") && (i == 0 || len(gap) > 1) {
			return true
		}
	}
	return len(t.ending()) > 1 && strings.ContainsAny(t.ending(), "'’")
}
