// Package compare runs translators, or linearizations, on one sample, and says which is best.
package compare

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"xinfotabs/internal/build"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/misuse"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
	"xinfotabs/quality"
	scoring "xinfotabs/quality/builtin"
)

const seed = 2022

// Options say what to compare.
type Options struct {
	// Build has no Out. Each of its Models and Backends is a candidate.
	Build build.Options
	// Share is how much of the dataset to sample.
	Share float64
	// Linearizations runs each candidate in every style.
	Linearizations bool
}

// Run gives a Result for the tables and one for the hypotheses of each language.
func Run(ctx context.Context, options Options, display *progress.Display) (_ *Report, err error) {
	shared := options.Build
	// A model finds its own output likely, and so its likelihood judges nobody fairly.
	if shared.Scores = slices.DeleteFunc(slices.Clone(shared.Scores), func(name string) bool { return name == quality.Likelihood }); len(shared.Scores) == 0 {
		return nil, misuse.Errorf("there is no score to compare by: give --scores some of paraphrase,multilingual,bertscore")
	}
	if shared.Out, err = os.MkdirTemp("", "xinfotabs-compare-"); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(shared.Out)) }()
	trials, err := build.NewTrials(ctx, shared)
	if err != nil {
		return nil, err
	}
	// Every candidate is planned first, so that a wrong name stops the run before any long work.
	contests := make([]contest, len(shared.To))
	for i, to := range shared.To {
		if contests[i], err = options.newContest(ctx, trials, to, display); err != nil {
			return nil, err
		}
	}
	ids, err := draw(ctx, trials.Dataset(), options.Share, display)
	if err != nil {
		return nil, err
	}
	report := &Report{}
	for _, c := range contests {
		if err := c.hold(ctx, ids, report, display); err != nil {
			return nil, err
		}
	}
	return report, nil
}

// A contest is the candidates of one language, with the plan of each.
type contest struct {
	to         langs.Language
	candidates []candidate
	plans      []*build.Plan
}

func (o Options) newContest(ctx context.Context, trials *build.Trials, to langs.Language, display *progress.Display) (contest, error) {
	candidates, err := o.candidates(to)
	plans := make([]*build.Plan, len(candidates))
	for i := 0; i < len(candidates) && err == nil; i++ {
		plans[i], err = trials.Plan(ctx, to, candidates[i].models(o.Build.Models, to), candidates[i].style, display)
	}
	return contest{to, candidates, plans}, err
}

func (c contest) hold(ctx context.Context, ids map[string]bool, report *Report, display *progress.Display) (err error) {
	trials := make([]build.Trial, len(c.plans))
	for i, candidate := range c.candidates {
		display.Printf("%s: trying %s", c.to, candidate.name)
		if trials[i], err = c.plans[i].Try(ctx, ids, display); err != nil {
			return fmt.Errorf("%s: %w", candidate.name, err)
		}
	}
	return report.add(c.to, c.candidates, trials)
}

func draw(ctx context.Context, data dataset.Dataset, share float64, display *progress.Display) (map[string]bool, error) {
	if _, err := lineup.Pull(ctx, lineup.SmallEmbedder, display); err != nil {
		return nil, err
	}
	embedder, err := scoring.Open(ctx, scoring.Options{Model: lineup.SmallEmbedder})
	if err != nil {
		return nil, err
	}
	task := display.Start("drawing the sample", 0, "")
	defer task.Done()
	ids, err := sample(ctx, data, share, embedder)
	return ids, errors.Join(err, embedder.Close())
}
