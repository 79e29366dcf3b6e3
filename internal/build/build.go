// Package build is the pipeline: it reads a dataset, translates and scores its segments, and
// writes them out. Every stage goes through the folder's store, so a run computes only what is missing.
package build

import (
	"context"
	"errors"
	"sync"
	"time"

	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/build/folder"
	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/build/store"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
	"xinfotabs/linearize"
)

// Options say what to build.
type Options struct {
	// Dataset is a folder, a file, an archive or an https URL, and Out a folder.
	Dataset, Out string
	Input        dataset.Options
	From         langs.Language
	To           []langs.Language
	// Splits is empty for all that the dataset has.
	Splits []string
	// Scores are names from quality.Names.
	Scores []string
	// OptionalScores leaves out a score whose model cannot be had, instead of failing.
	OptionalScores bool
	Models         lineup.Options
	Terms          brief.Options

	// These are set by Import and Trials.
	imports map[langs.Language]dataset.Dataset
	only    map[string]bool
	style   repair.Style
	// lotSegments is set by tests.
	lotSegments int
}

// A run is a Plan being carried out.
type run struct {
	*Plan
	claim   *folder.Claim
	store   *store.Store
	display *progress.Display
	// entities is indexed by text, as read.
	entities map[string][]linearize.Entity
	summary  Summary
	// spared holds the languages that were up to date, which are no longer among the targets.
	spared []*target

	failing sync.Mutex
	failed  []*target
}

// Run builds, or completes, the output folder. Published files change only once all is computed.
// If some languages fail and others do not, it gives a Summary with an ErrPartial.
func Run(ctx context.Context, options Options, display *progress.Display) (_ *Summary, err error) {
	started := time.Now()
	// The program is read while the dataset is.
	go func(read func() (digest, error)) { _, _ = read() }(programDigest)
	claim, err := folder.Take(ctx, options.Out, options.From)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, claim.Release()) }()
	plan, err := newPlan(ctx, options, claim.Manifest, display)
	if err != nil {
		return nil, err
	}
	r := &run{Plan: plan, claim: claim, display: display}
	if err := r.carryOut(ctx, started, r.build); err != nil {
		return nil, err
	}
	return r.summarize(), r.partial()
}

// carryOut does some work with the models and the store at hand.
func (r *run) carryOut(ctx context.Context, started time.Time, work step) (err error) {
	defer func() { err = errors.Join(err, r.models.Close()) }()
	if err := r.models.Prepare(ctx); err != nil {
		return err
	}
	if r.store, err = store.Open(folder.StorePath(r.options.Out)); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.store.Close()) }()
	r.summary.count(prepareStage, 0, started)
	if err := r.dropFailed(); err != nil {
		return err
	}
	for _, t := range r.failed {
		r.display.Printf("%v; the other languages go on", t.Err)
	}
	if err = work(ctx); err != nil && r.models.Usage().String() != "" {
		r.display.Printf("this run used %s on servers", r.models.Usage())
	}
	return err
}

func (r *run) build(ctx context.Context) error {
	spare := func(ctx context.Context) error { return r.take(ctx, stage{prepareStage, r.spareUpToDate}) }
	write := func(ctx context.Context) error { return r.take(ctx, stage{writeStage, r.write}) }
	err := inOrder(spare, r.computeLots, write)(ctx)
	if err != nil {
		r.display.Printf("finished work is stored in %s, and the next build goes on from there", r.options.Out)
	}
	return err
}
