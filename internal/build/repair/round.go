package repair

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"xinfotabs/quality"
	"xinfotabs/translate"
)

// round puts the jobs to the backend in one form.
func (t Translator) round(ctx context.Context, form form, jobs []*job) error {
	tries := make([][]try, len(jobs))
	var requests []translate.Request
	for i, j := range jobs {
		if j.Text != "" && form.name != constrainedForm {
			continue
		}
		var own []translate.Request
		tries[i] = form.tries(t, j.unit)
		for _, attempt := range tries[i] {
			if attempt.request.Text != "" {
				own = append(own, t.advised(attempt.request, j.unit))
			}
		}
		if asking := fmt.Sprint(own); slices.Contains(j.asked, asking) {
			tries[i] = nil
		} else {
			j.asked, requests = append(j.asked, asking), append(requests, own...)
		}
	}
	results, err := translate.All(ctx, t.Backend, requests, nil)
	if err != nil {
		return err
	}
	for i, j := range jobs {
		if tries[i] != nil {
			var found candidate
			found, results = t.read(tries[i], results)
			t.consider(j, form.name, found)
		}
	}
	return nil
}

// preferenceCost is the most mean log-probability that a Preferred term is worth. Past it the
// term has mostly been forced into a place or a sense in which it does not belong.
const preferenceCost = 0.35

// wedged is the log-probability below which a constrained decoder has put a term just anywhere,
// and mostly says the thing again in its own words, in its right place.
const wedged = -7

var errWedged = errors.New("a name or figure could only be forced in out of place")

func (t Translator) consider(j *job, form string, c candidate) {
	if c.err == nil && c.text == j.refused.text {
		c.err = j.refused.err
	}
	if reply := c.text; c.err == nil {
		if c.text, c.err = t.judge(j.unit, reply); c.err != nil {
			j.refused = candidate{text: reply, err: c.err}
		}
	}
	if form == constrainedForm && c.err == nil && slices.ContainsFunc(c.tokens, func(t translate.Token) bool { return t.LogProb < wedged }) {
		c.err = errWedged
	}
	likelihood := quality.MeanLogProb(c.tokens)
	switch {
	case j.Text != "":
		if c.err == nil && likelihood > j.likelihood-preferenceCost {
			j.Outcome = Outcome{Text: c.text, Form: form}
		}
		j.done = true
	case c.err == nil:
		j.Outcome, j.likelihood = Outcome{Text: c.text, Form: form}, likelihood
		j.done = missing(j.unit, c.text, func(term Term) bool { return term.Kind == Preferred }) == "" || rank(form) >= rank(constrainedForm)
	case j.Fault == "" || j.Rejected && !c.rejected:
		j.Outcome = Outcome{Form: form, Fault: c.err.Error(), Rejected: c.rejected}
	}
}
