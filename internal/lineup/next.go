package lineup

import (
	"context"
	"slices"
)

// Next gives the translator to try on texts that a language's own could not do: the next of its
// ranked models that can be had. It is nil if there is none, or if the user named the translator.
// The model is downloaded on the first call, as most texts never need it. If that fails, the
// work so far is still good, and so Next only leaves a note.
func (l *Lineup) Next(ctx context.Context, language *Language) (*Translator, error) {
	if !language.ranked || language.sought {
		return language.next, nil
	}
	language.sought = true
	own, pin := language.Tables, language.nextPin
	names := rankedNames(own.from, own.to)
	for _, name := range names[slices.Index(names, own.Pin.Model)+1:] {
		model, err := l.shelf.describeDefault(ctx, name, own.Pin.Precision)
		if err == nil && name == pin.Model {
			model, err = l.shelf.describe(ctx, name, pin.Revision, own.Pin.Precision)
		}
		if isUnavailable(err) {
			continue
		}
		next := &Translator{Model: model, Search: own.Search, from: own.from, to: own.to}
		if err == nil {
			err = l.fetchTranslator(ctx, next)
		}
		if err == nil {
			language.next = next
		} else if ctx.Err() == nil {
			l.note("%s: what failed was not tried on %s: %v", own.to, name, err)
		}
		break
	}
	return language.next, ctx.Err()
}
