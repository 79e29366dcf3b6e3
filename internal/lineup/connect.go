package lineup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/quality"
	"xinfotabs/translate"
	"xinfotabs/translate/server"
)

// connect opens every server. A translator's fails only its language, unless no other is left.
func (l *Lineup) connect(ctx context.Context) error {
	// Languages wait together for a server that is down.
	iter.Iterator[*Language]{MaxGoroutines: 8}.ForEach(l.Languages, func(language **Language) { l.connectLanguage(ctx, *language) })
	var failures []error
	for _, language := range l.Languages {
		switch {
		case language.Err != nil:
			failures = append(failures, language.Err)
		case language.Back == nil || !language.Back.tentative:
		case language.Back.Backend == nil:
			l.withoutBack(language, fmt.Sprintf("neither a model nor its server has the way back; name one with --back-model %s=NAME", language.To))
		default:
			l.note("%s: the paraphrase score translates back on the same server, which about doubles the usage; see --back-model", language.To)
		}
	}
	if len(failures) > 0 && len(failures) == len(l.Languages) || ctx.Err() != nil {
		return errors.Join(append(failures, ctx.Err())...)
	}
	if !l.anyBack() {
		l.Scorers = slices.DeleteFunc(l.Scorers, func(s *Scorer) bool { return s.Column == quality.Paraphrase })
	}
	for _, s := range l.Scorers {
		if err := l.connectScorer(ctx, s); err != nil {
			return fmt.Errorf("%s score: %w", s.Column, err)
		}
	}
	return nil
}

func (l *Lineup) anyBack() bool {
	return slices.ContainsFunc(l.Languages, func(language *Language) bool { return language.Back != nil })
}

func (l *Lineup) connectLanguage(ctx context.Context, language *Language) {
	for _, t := range []*Translator{language.Tables, language.Hypotheses, language.Back} {
		if t == nil || t.Pin.Backend == "" || t.Backend != nil {
			continue
		}
		if err := l.connectTranslator(ctx, t); err != nil && (!t.tentative || !errors.Is(err, server.ErrDirection)) {
			language.Err = fmt.Errorf("%s to %s: %w", t.from, t.to, err)
			return
		}
	}
}

// serverOptions gives each server a meter of its own.
func (l *Lineup) serverOptions(pin Pin) server.Options {
	options := l.limits
	kind, urls, _ := strings.Cut(pin.Backend, "=")
	options.Kind, options.URLs, options.Identity, options.Model = kind, strings.Split(urls, ","), pin.Identity, pin.Model
	options.Meter = l.budget.NewMeter()
	return options
}

func (l *Lineup) connectTranslator(ctx context.Context, t *Translator) error {
	options := l.serverOptions(t.Pin)
	options.From, options.To, options.KeyEnv, options.Vouched = t.from, t.to, t.keyEnv, t.tentative
	backend, err := server.Open(ctx, options)
	if errors.Is(err, server.ErrWhichModel) {
		return fmt.Errorf("%w with --model, which needs LANG= before it if --backend has that, or as URL#MODEL in --back-model", err)
	} else if err != nil {
		return err
	}
	t.Backend, t.meter = backend, options.Meter
	// A server that will not name its model goes by its kind.
	if model := t.Info().Model; model != options.Kind {
		t.Pin.Model = model
	}
	return nil
}

func (l *Lineup) connectScorer(ctx context.Context, s *Scorer) error {
	if s.Pin.Backend == "" {
		return nil
	}
	embedder, err := server.OpenEmbedder(ctx, l.serverOptions(s.Pin))
	if errors.Is(err, server.ErrWhichModel) {
		return fmt.Errorf("%w as URL#MODEL", err)
	} else if err != nil {
		return err
	}
	texts, calls := embedder.Limits()
	s.BatchSize, s.Concurrency = max(texts/2, 1), calls // A sample has two texts.
	if s.Pin.Model, s.Scorer = embedder.Model(), quality.NewMultilingual(embedder); s.Column == quality.Paraphrase {
		s.Scorer = quality.NewParaphrase(embedder)
	}
	return nil
}

// Usage is what the translator has cost so far. It is zero for the built-in engine, and for nil.
func (t *Translator) Usage() translate.Usage {
	if t == nil {
		return translate.Usage{}
	}
	return t.meter.Usage()
}

// Usage is what all servers have cost so far, those of the scorers too.
func (l *Lineup) Usage() translate.Usage { return l.budget.Usage() }
