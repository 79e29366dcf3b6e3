package build

import (
	"context"
	"slices"

	"xinfotabs/internal/build/brief"
	"xinfotabs/quality/check"
)

// untranslated flags a segment that keeps its source, as no translation passed the checks.
const untranslated = check.Untranslated

const translateStage = "translate"

// translate does all tables, then any hypotheses that have a translator of their own, as those
// take over the tables' names and terms, and then gives what failed to each language's next model.
func (r *run) translate(ctx context.Context) (computed int, err error) {
	var rounds [2][]job
	for _, t := range r.targets {
		t.briefer = brief.New(r.options.From, t.To, t.terms, r.entities)
		if t.imported != nil {
			t.review(r.reviewer(t))
		}
		for round, p := range t.parts() {
			work := r.newTranslation(p)
			t.signatures[p.stage(translateStage)] = work.stage.Signature
			rounds[round] = append(rounds[round], job{t, p.translator.Model, p.translator, work.do})
		}
	}
	for _, jobs := range rounds {
		n, err := r.inTurns(ctx, slices.DeleteFunc(jobs, func(j job) bool { return j.target.Err != nil }))
		if computed += n; err != nil {
			return computed, err
		}
	}
	n, err := r.retryFailures(ctx)
	for _, t := range r.targets {
		t.keepKeysApart()
	}
	return computed + n, err
}

func (r *run) retryFailures(ctx context.Context) (int, error) {
	var jobs []job
	for _, t := range r.targets {
		t.retried = t.retried || len(t.failed) > 0
		retry, err := r.checked(t, t.Tables).Retry(ctx, r.models, t.Language, t.failed)
		if err != nil {
			return 0, err
		}
		if retry != nil {
			work := r.newTranslation(part{target: t, translator: retry.Model})
			jobs = append(jobs, job{t, retry.Model.Model, retry.Model, func(ctx context.Context) (int, error) { return work.retry(ctx, retry) }})
		}
	}
	return r.inTurns(ctx, jobs)
}
