// Package repair translates texts, checks each translation, and tries other forms of those that
// fail. It gives a translation that passed every check, or none.
package repair

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"xinfotabs/langs"
	"xinfotabs/langs/numeral"
	"xinfotabs/linearize"
	"xinfotabs/linearize/source"
	"xinfotabs/quality/check"
	"xinfotabs/translate"
)

// version changes whenever the same replies may lead to another Outcome.
const version = 3

// An Outcome is what became of a Unit. It has a Text or else a Fault.
type Outcome struct {
	Text string `json:"text,omitempty"`
	// Form names the last form that any piece of the text needed. It is empty if none needed a model.
	Form string `json:"form,omitempty"`
	// Fault says why the first form failed.
	Fault string `json:"fault,omitempty"`
	// Rejected is set if the backend gave an error or a blank for every form, and so no reply to judge.
	Rejected bool `json:"rejected,omitempty"`
}

// Repaired tells whether the first reply would not do.
func (o Outcome) Repaired() bool { return o.Fault != "" || rank(o.Form) > 0 }

// A Translator is a backend with its direction and settings.
type Translator struct {
	Backend  translate.Backend
	Search   translate.Search
	From, To langs.Language
	Style    Style

	checker *check.Checker
}

// New gives a Translator, which is safe for concurrent use.
func New(backend translate.Backend, search translate.Search, from, to langs.Language) Translator {
	return Translator{Backend: backend, Search: search, From: from, To: to, checker: check.New(from, to)}
}

// Signature covers all that decides an Outcome besides its Unit.
func (t Translator) Signature() string {
	return fmt.Sprintf("repair:%d.%d.%d.%d.%d|%s|beam:%d|max_tokens:%d|%s", version, linearize.Version, source.Version, numeral.Version, check.Version,
		t.Style, t.Search.Beam, t.Search.MaxTokens, t.Backend.Info().Signature)
}

// A job is a sentence or a run of a list, on its way through the forms.
type job struct {
	unit Unit
	Outcome
	done bool
	// asked holds the requests of earlier forms, which would only fail again.
	asked []string
	// refused is the last candidate that failed the checks, as another form often gives the same.
	refused candidate
	// likelihood is that of a Text that passed, but lacks a Preferred term.
	likelihood float64
}

// Translate gives the outcome of each unit, in order.
func (t Translator) Translate(ctx context.Context, units []Unit) ([]Outcome, error) {
	jobs := make([][]*job, len(units))
	for i, unit := range units {
		jobs[i] = t.jobsOf(unit)
	}
	open := slices.Concat(jobs...)
	for _, form := range forms {
		open = slices.DeleteFunc(open, func(j *job) bool { return j.done })
		if err := t.round(ctx, form, open); err != nil {
			return nil, err
		}
	}
	outcomes := make([]Outcome, len(units))
	for i := range units {
		outcomes[i] = join(jobs[i])
	}
	return outcomes, nil
}

func (t Translator) jobsOf(unit Unit) (jobs []*job) {
	if written, ok := t.direct(unit); ok {
		return []*job{{Outcome: Outcome{Text: written}, done: true}}
	}
	pieces := unit.split(t.From, t.isList(unit))
	if len(pieces) == 1 {
		return []*job{{unit: pieces[0]}}
	}
	for _, piece := range pieces {
		j := &job{unit: piece}
		if written, ok := t.direct(piece); ok {
			j.Text, j.done = written, true
		}
		jobs = append(jobs, j)
	}
	return jobs
}

func join(jobs []*job) (whole Outcome) {
	var text strings.Builder
	for _, j := range jobs {
		if j.Fault != "" {
			return j.Outcome
		}
		text.WriteString(j.Text)
		if rank(j.Form) > rank(whole.Form) {
			whole.Form = j.Form
		}
	}
	whole.Text = strings.TrimSpace(text.String())
	return whole
}

func rank(name string) int {
	return slices.IndexFunc(forms, func(f form) bool { return f.name == name })
}
