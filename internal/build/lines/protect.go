package lines

import (
	"context"
	"errors"
	"fmt"

	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/build/repair"
	"xinfotabs/linearize"
	"xinfotabs/translate"
)

// errCopied marks a line that the model answered, but never in a form that passed the checks.
var errCopied = errors.New("copied as it is")

// protected translates each line as a build does a hypothesis.
func (t Translator) protected(ctx context.Context, backend translate.Backend, lines []string) (results []translate.Result, err error) {
	texts := make([]brief.Text, len(lines))
	for i, line := range lines {
		texts[i] = brief.ReadLine(line, t.From)
	}
	entities, err := t.tag(ctx, brief.ToTag(texts))
	if err != nil {
		return nil, err
	}
	briefer, translator := brief.New(t.From, t.To, t.Terms, entities), repair.New(backend, t.Model.Search, t.From, t.To)
	units := briefer.Unsettled(texts)
	outcomes, err := translator.Translate(ctx, units)
	if err != nil {
		return nil, err
	}
	for i, outcome := range outcomes {
		briefer.Rendered(units[i], outcome)
	}

	units = nil
	for _, text := range texts {
		units = append(units, briefer.Unit(text))
	}
	outcomes, err = translator.Translate(ctx, units)
	for i, outcome := range outcomes {
		switch {
		case outcome.Rejected:
			results = append(results, translate.Result{Err: errors.New(outcome.Fault)})
		case outcome.Fault != "":
			results = append(results, translate.Result{Text: lines[i], Err: fmt.Errorf("%w: %s", errCopied, outcome.Fault)})
		default:
			results = append(results, translate.Result{Text: outcome.Text})
		}
	}
	return results, err
}

func (t Translator) tag(ctx context.Context, texts []string) (map[string][]linearize.Entity, error) {
	entities := map[string][]linearize.Entity{}
	if t.Tagger == nil {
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
