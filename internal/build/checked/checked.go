// Package checked translates texts in a build or outside one: checked, repaired and stored.
package checked

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/build/store"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
	"xinfotabs/translate"
)

// A Translator is a model with its direction.
type Translator struct {
	Model    *lineup.Translator
	From, To langs.Language
	// Store is nil if nothing is to be kept.
	Store *store.Store
	Style repair.Style
}

// Backend stores each reply of a server, which may have been paid for.
func (t Translator) Backend() translate.Backend {
	if t.Model.Pin.Backend == "" || t.Store == nil {
		return t.Model.Backend
	}
	return t.Store.Replies(t.Model.Backend)
}

// callsABatch is how many calls to a server a batch of units is worth. Its replies are stored one by
// one, so a large batch risks nothing, and it has enough repairs to fill the later calls too.
const callsABatch = 16

// Stage translates and repairs units.
func (t Translator) Stage() store.Stage[repair.Unit, repair.Outcome] {
	translator, info := repair.New(t.Backend(), t.Model.Search, t.From, t.To), t.Model.Info()
	translator.Style = t.Style
	stage := store.Stage[repair.Unit, repair.Outcome]{
		Signature: translator.Signature(), Compute: translator.Translate, BatchSize: info.BatchSize, Concurrency: info.Concurrency,
	}
	if t.Model.Pin.Backend != "" {
		stage.BatchSize, stage.Concurrency = callsABatch*info.BatchSize, max(2*info.Concurrency, 4)
		// The engine would only fail again, but a server that gave no reply may give one next time.
		stage.Provisional = func(outcome repair.Outcome) bool { return outcome.Rejected }
	}
	return stage
}

// Translate gives the outcome of each unit, and then frees the model. It fails if there was no reply at all.
func (t Translator) Translate(ctx context.Context, units []repair.Unit, task *progress.Task) ([]repair.Outcome, error) {
	defer task.Done()
	outcomes, _, err := t.Stage().Run(ctx, t.Store, units, task)
	if err == nil && len(units) >= enoughToTell && !slices.ContainsFunc(outcomes, func(outcome repair.Outcome) bool { return !outcome.Rejected }) {
		err = fmt.Errorf("%s to %s: %s translated nothing: %s; check it, or name another", t.From, t.To, t.Model.Pin, outcomes[0].Fault)
	}
	if t.Model.Pin.Backend == "" {
		err = errors.Join(err, t.Model.Close())
	}
	return outcomes, err
}

// enoughToTell keeps a text or two that a sound server always refuses from failing every later run.
const enoughToTell = 3
