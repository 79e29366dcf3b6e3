package lines

import (
	"context"
	"errors"
	"fmt"

	"xinfotabs/internal/build/attempt"
	"xinfotabs/linearize"
	"xinfotabs/translate"
)

// errCopied marks a line that the model answered, but never in a form that could be used.
var errCopied = errors.New("copied as it is")

// protected translates each text as a build does a hypothesis: with its names in quotes,
// and then in plainer forms if the reply cannot be read.
func (t Translator) protected(ctx context.Context, backend translate.Backend, texts []string) (results []translate.Result, err error) {
	entities := make([][]linearize.Entity, len(texts))
	if t.Tagger != nil {
		task := t.Display.Start("tagging names", 0, "")
		entities, err = t.Tagger.Tag(ctx, texts)
		task.Done()
		if err != nil {
			return nil, err
		}
	}
	units := make([]attempt.Unit, len(texts))
	for i, text := range texts {
		units[i].Line = linearize.Line{Text: text, Names: linearize.Names(text, entities[i], "")}
	}
	outcomes, err := attempt.Translator{Backend: backend, Search: t.Model.Search}.Translate(ctx, units)
	for i, outcome := range outcomes {
		switch {
		case outcome.Rejected:
			results = append(results, translate.Result{Err: errors.New(outcome.Fault)})
		case outcome.Fault != "":
			results = append(results, translate.Result{Text: texts[i], Err: fmt.Errorf("%w, as %s", errCopied, outcome.Fault)})
		default:
			results = append(results, translate.Result{Text: outcome.Text})
		}
	}
	return results, err
}
