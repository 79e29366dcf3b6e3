package lines

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/build/checked"
	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/progress"
	"xinfotabs/linearize"
	"xinfotabs/translate"
)

// errCopied marks a line that the model answered, but never in a form that passed the checks.
var errCopied = errors.New("copied as it is")

// protected translates the cells of each line apart, so that its tabs and outer spaces stay.
func (t Translator) protected(ctx context.Context, lines []string, task *progress.Task) ([]translate.Result, error) {
	var cells []string
	for _, line := range lines {
		cells = append(cells, strings.Split(line, "\t")...)
	}
	translated, err := t.memo.translate(cells, func(cells []string) ([]translate.Result, error) { return t.cells(ctx, cells, task) })
	if err != nil {
		return nil, err
	}
	results := make([]translate.Result, len(lines))
	for i, line := range lines {
		own := strings.Split(line, "\t")
		for n, cell := range own {
			own[n] = strings.Replace(cell, strings.TrimSpace(cell), strings.TrimSpace(translated[n].Text), 1)
			if !hasNoText(results[i]) {
				results[i].Err = cmp.Or(translated[n].Err, results[i].Err)
			}
		}
		results[i].Text, translated = strings.Join(own, "\t"), translated[len(own):]
	}
	return results, nil
}

// cells translates each text as a build does a hypothesis.
func (t Translator) cells(ctx context.Context, cells []string, task *progress.Task) ([]translate.Result, error) {
	texts := iter.Map(cells, func(cell *string) brief.Text { return brief.ReadLine(*cell, t.From) })
	entities, err := t.tag(ctx, brief.ToTag(texts))
	if err != nil {
		return nil, err
	}
	language := t.Models.Languages[0]
	model := *language.Tables
	model.Backend = t.backend
	briefer, translator := brief.New(t.From, language.To, t.Terms, entities), checked.Translator{Model: &model, From: t.From, To: language.To}
	// The backend heeds an interrupt itself, and the replies that came before it are still to be checked.
	stage, checking := translator.Stage(), context.WithoutCancel(ctx)

	names := briefer.Unsettled(texts)
	outcomes, _, err := stage.Run(checking, nil, names, task)
	if err := cmp.Or(err, t.backend.cause()); err != nil {
		return nil, err
	}
	for i, outcome := range outcomes {
		briefer.Rendered(names[i], outcome)
	}

	units := briefer.Units(texts)
	if outcomes, _, err = stage.Run(checking, nil, units, task); err != nil {
		return nil, err
	}
	if t.backend.cause() == nil {
		if err := t.retryFailures(ctx, translator, units, outcomes, task); err != nil {
			t.backend.halt(err)
		}
	}
	results := make([]translate.Result, len(cells))
	for i, outcome := range outcomes {
		results[i] = resultOf(cells[i], outcome)
	}
	return results, nil
}

func resultOf(source string, outcome repair.Outcome) translate.Result {
	switch {
	case outcome.Rejected:
		return translate.Result{Err: errors.New(outcome.Fault)}
	case outcome.Fault != "":
		return translate.Result{Text: source, Err: fmt.Errorf("%w: %s", errCopied, outcome.Fault)}
	}
	return translate.Result{Text: outcome.Text}
}

// retryFailures replaces the outcomes that the language's next model can better.
func (t Translator) retryFailures(ctx context.Context, first checked.Translator, units []repair.Unit, outcomes []repair.Outcome, task *progress.Task) error {
	failed := map[int]repair.Unit{}
	for i, outcome := range outcomes {
		if outcome.Fault != "" {
			failed[i] = units[i]
		}
	}
	retry, err := first.Retry(ctx, t.Models, t.Models.Languages[0], failed)
	if retry == nil {
		return err
	}
	retried, _, err := retry.Stage().Run(ctx, nil, retry.Units, task)
	for n, outcome := range retried {
		if outcome.Fault == "" {
			outcomes[retry.Places[n]] = outcome
		}
	}
	return errors.Join(err, retry.Model.Close())
}

func (t Translator) tag(ctx context.Context, texts []string) (map[string][]linearize.Entity, error) {
	entities := map[string][]linearize.Entity{}
	if t.Tagger == nil || len(texts) == 0 {
		return entities, nil
	}
	task := t.Display.Start("tagging names", 0, "")
	defer task.Done()
	found, err := t.Tagger.Tag(ctx, texts)
	for i := range found {
		entities[texts[i]] = found[i]
	}
	return entities, err
}
