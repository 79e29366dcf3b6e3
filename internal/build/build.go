// Package build is the pipeline: it reads a dataset, translates and scores its segments, and
// writes them out. Every stage goes through the folder's store, so a run computes only what is missing.
package build

import (
	"context"
	"errors"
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
	"xinfotabs/quality/risk"
)

// Options say what to build.
type Options struct {
	// Dataset and Out are folders.
	Dataset, Out string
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

	// These are set by Import and Try.
	imports map[langs.Language]dataset.Dataset
	only    map[string]bool
	style   repair.Style
}

// A run is a Plan being carried out.
type run struct {
	*Plan
	store   *store.Store
	display *progress.Display
	// entities is indexed by text, as read.
	entities map[string][]linearize.Entity
	stages   []StageTime
}

// Run builds, or completes, the output folder. Published files change only once all is computed.
func Run(ctx context.Context, options Options, display *progress.Display) (*Summary, error) {
	r, err := carryOut(ctx, options, display)
	if err != nil {
		return nil, err
	}
	return r.summary(), nil
}

func carryOut(ctx context.Context, options Options, display *progress.Display) (_ *run, err error) {
	started := time.Now()
	claim, err := folder.Take(ctx, options.Out, options.From)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, claim.Release()) }()
	plan, err := newPlan(ctx, options, claim.Manifest, display)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, plan.models.Close()) }()
	if err := plan.models.Prepare(ctx); err != nil {
		return nil, err
	}
	r := &run{Plan: plan, display: display}
	if r.store, err = store.Open(folder.StorePath(options.Out)); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, r.store.Close()) }()
	r.stages = append(r.stages, StageTime{Name: "prepare", Time: time.Since(started)})

	for _, stage := range r.pipeline() {
		started := time.Now()
		computed, err := stage.run(ctx)
		if err != nil {
			display.Printf("finished work is stored in %s; run the same command to go on", options.Out)
			return nil, err
		}
		r.stages = append(r.stages, StageTime{Name: stage.name, Computed: computed, Time: time.Since(started)})
	}
	return r, nil
}

// A stage's run gives the number of distinct inputs that the store did not have.
type stage struct {
	name string
	run  func(context.Context) (computed int, err error)
}

func (r *run) pipeline() []stage {
	stages := []stage{{entitiesStage, r.tagEntities}, {translateStage, r.translate}}
	if r.options.imports != nil {
		stages = []stage{{"check", r.adoptAll}}
	}
	if stages = append(stages, r.scoreStages()...); r.options.only != nil {
		return stages
	}
	return append(stages, stage{risk.Name, r.weighRisks}, stage{"write", r.write})
}
