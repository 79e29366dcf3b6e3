package corrections

import (
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/build/output"
)

// A standing is a row on its way from the machine's to what people made of it. It shares the
// machine's slices, and so never writes into them.
type standing struct {
	output.Segment
	scored, touched bool
}

// decide applies the entries on a text, if they agree.
func (s *standing) decide(entries []*Entry) {
	if entries == nil {
		return
	}
	if disagree(entries) {
		s.alarm(Conflict, "people gave different texts, so none of them is applied")
		return
	}
	s.touched, s.Review = true, Accepted
	if text := entries[0].Text; text != s.Translation {
		s.Translation, s.Review, s.Model = text, Corrected, new(Corrected)
		s.dropScores()
	}
	if !slices.ContainsFunc(entries, func(e *Entry) bool { return e.Action != Patch }) {
		s.Review = Patched
		return
	}
	if s.Flags, s.Reasons = nil, nil; s.scored {
		s.Risk = new(0.0)
	}
}

// dropScores forgets what was measured on other text.
func (s *standing) dropScores() {
	s.BackTranslation, s.Paraphrase, s.Multilingual, s.BERTScore, s.Likelihood = nil, nil, nil, nil, nil
	s.Reasons = slices.Clone(s.Reasons)
	for i, reason := range s.Reasons {
		s.Reasons[i] = output.Reason{Text: reason.Text}
	}
}

func (s *standing) label(entries []*Entry) {
	switch label, ok := agreedLabel(entries); {
	case entries == nil:
	case !ok:
		s.flag(Conflict, "people gave different labels")
		s.flag(Excluded, "the example is left out until they agree")
	case label == "":
		s.flag(Excluded, "the label does not hold in this language")
	default:
		s.flag(Relabelled, fmt.Sprintf("the label is %q in this language", label))
	}
}

// agreedLabel is empty for an example that is left out.
func agreedLabel(entries []*Entry) (label string, ok bool) {
	for i, e := range entries {
		own := e.Label
		if e.Action == Exclude {
			own = ""
		}
		if i > 0 && own != label {
			return "", false
		}
		label = own
	}
	return label, true
}

func (s *standing) flag(name, reason string) {
	if s.touched = true; !slices.Contains(s.Flags, name) {
		s.Flags = append(slices.Clip(s.Flags), name)
	}
	s.Reasons = append([]output.Reason{{Text: name + ": " + reason}}, s.Reasons...)
}

// alarm flags a text that is known not to be the right one.
func (s *standing) alarm(name, reason string) {
	if s.flag(name, reason); s.scored {
		s.Risk = new(1.0)
	}
}

func (s *standing) dismiss(name string) {
	s.touched = true
	s.Flags = slices.DeleteFunc(slices.Clone(s.Flags), func(flag string) bool { return flag == name })
	s.Reasons = slices.DeleteFunc(slices.Clone(s.Reasons), func(r output.Reason) bool { return strings.HasPrefix(r.Text, name+": ") })
}
