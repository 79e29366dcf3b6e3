package lineup

import (
	"context"
	"fmt"
	"slices"

	"xinfotabs/internal/misuse"
	"xinfotabs/internal/progress"
	"xinfotabs/translate"
	"xinfotabs/translate/server"
)

const (
	int8Precision    = "int8"
	float32Precision = "float32"
	paperPreset      = "paper"
	fastPreset       = "fast"
)

type chooser struct {
	*Lineup
	settings
	Needs
}

// Choose settles every model that the run needs, or says why it cannot. It asks the hub only
// about models that are not cached, downloads no weights, and calls no translation server.
func Choose(ctx context.Context, options Options, needs Needs, display *progress.Display) (*Lineup, error) {
	settings, err := readSettings(options)
	if err != nil {
		return nil, err
	}
	if options.Concurrency > server.MaxConcurrency {
		return nil, misuse.Errorf("--concurrency is %d: give 1 to %d", options.Concurrency, server.MaxConcurrency)
	}
	c := chooser{&Lineup{
		earlier: needs.Pins, shelf: newShelf(options.Repin, display), display: display, workers: options.Workers,
		budget: translate.NewBudget(int64(options.Budget)),
		limits: server.Options{
			Concurrency: options.Concurrency, Timeout: options.Timeout, Hosts: &server.Hosts{},
			Warn: func(warning string) { display.Printf("%s", warning) },
		},
	}, settings, needs}
	if options.Repin {
		c.Needs.Pins = Pins{}
	}
	if err := c.checkLanguages(); err != nil {
		return nil, err
	}
	for _, to := range needs.To {
		if slices.ContainsFunc(c.Languages, func(l *Language) bool { return l.To == to }) {
			continue
		}
		language, err := c.language(ctx, to)
		if err != nil {
			return nil, err
		}
		c.Languages = append(c.Languages, language)
	}
	if err := c.chooseScorers(ctx); err != nil {
		return nil, err
	}
	if err := c.chooseTagger(ctx); err != nil {
		return nil, err
	}
	return c.Lineup, nil
}

func (c chooser) checkLanguages() error {
	if c.Translate && slices.Contains(c.To, c.From) {
		return misuse.Errorf("%s is the source's own language: name another with --to", c.From)
	}
	for language := range c.flags.languages {
		if !slices.Contains(c.To, language) {
			return misuse.Errorf("a flag names a model or backend for %s, which is not in --to: add it there, or correct the flag", language)
		}
	}
	return nil
}

func (c chooser) wants(score string) bool { return slices.Contains(c.Scores, score) }

func (l *Lineup) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(l.Notes, note) {
		l.Notes = append(l.Notes, note)
		l.display.Printf("%s", note)
	}
}
