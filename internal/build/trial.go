package build

import (
	"context"
	"errors"
	"slices"
	"time"

	"xinfotabs/internal/build/folder"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
)

// Trials are builds that publish nothing, and share one reading of their dataset.
type Trials struct{ shared Plan }

// NewTrials reads the dataset. options.Out is an empty folder, for the store.
func NewTrials(ctx context.Context, options Options) (*Trials, error) {
	t := &Trials{Plan{options: options, earlier: output.NewManifest(options.From)}}
	return t, t.shared.read(ctx, nil)
}

// Dataset has the splits that were asked for.
func (t *Trials) Dataset() dataset.Dataset { return t.shared.data }

// Plan chooses the models of one trial.
func (t *Trials) Plan(ctx context.Context, to langs.Language, models lineup.Options, style repair.Style, display *progress.Display) (*Plan, error) {
	p := t.shared
	p.options.To, p.options.Models, p.options.style = []langs.Language{to}, models, style
	return &p, p.choose(ctx, display)
}

// A Trial is some segments in one language.
type Trial struct {
	Rows []output.Segment
	// Repaired tells for each row whether the first reply failed a check.
	Repaired []bool
	// Time is what translating took.
	Time  time.Duration
	Notes []string
}

// Try translates and scores the segments with the given ids, and their tables' titles.
func (p *Plan) Try(ctx context.Context, ids map[string]bool, display *progress.Display) (_ Trial, err error) {
	claim, err := folder.Take(ctx, p.options.Out, p.options.From)
	if err != nil {
		return Trial{}, err
	}
	defer func() { err = errors.Join(err, claim.Release()) }()
	p.options.only = ids
	r := &run{Plan: p, claim: claim, display: display}
	if err := r.carryOut(ctx, time.Now(), r.computeLots); err != nil {
		return Trial{}, err
	}
	t, translating := r.targets[0], slices.IndexFunc(r.summary.Stages, func(s StageTime) bool { return s.Name == translateStage })
	trial := Trial{Notes: r.models.Notes, Time: r.summary.Stages[translating].Time}
	for i, row := range t.rows {
		if ids[row.ID] {
			trial.Rows, trial.Repaired = append(trial.Rows, row), append(trial.Repaired, t.repaired[i])
		}
	}
	return trial, nil
}

// onlyThese keeps the segments with the given ids, and their tables' titles.
func onlyThese(segments []dataset.Segment, ids map[string]bool) []dataset.Segment {
	tables := map[string]bool{}
	for _, s := range segments {
		tables[s.TableID] = tables[s.TableID] || ids[s.ID]
	}
	return slices.DeleteFunc(segments, func(s dataset.Segment) bool { return !ids[s.ID] && (s.Kind != dataset.Title || !tables[s.TableID]) })
}
