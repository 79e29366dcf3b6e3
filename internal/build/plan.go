package build

import (
	"context"
	"slices"
	"strings"

	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/folder"
	"xinfotabs/internal/build/imported"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
)

// A Plan is a build whose input has been read and checked, and whose models are chosen.
type Plan struct {
	options Options
	// earlier describes the folder as it was found.
	earlier output.Manifest
	// data has the splits that were asked for and those that the folder has.
	data dataset.Dataset
	// splits describes them, for the manifest.
	splits map[string]output.Split
	// edited names the splits that have changed since the last build.
	edited []string
	log    *corrections.Log
	// source is data as people have corrected it.
	source dataset.Dataset
	// reader and digest go by every split of the dataset, and are made when first needed.
	reader func() *brief.Reader
	digest func() digest
	// corrections is the digest of the log's entries.
	corrections digest

	models  *lineup.Lineup
	targets []*target
	// lotOf gives the lot of each table, from 0 up to lots.
	lotOf map[string]int
	lots  int
}

// A target is the work on one language.
type target struct {
	*lineup.Language
	tag  string
	data dataset.Dataset
	// imported is nil unless the language came from elsewhere.
	imported imported.Translation
	terms    brief.Options
	// answered tells, by the name of a part, whether its translator has given any reply.
	answered map[string]bool
	recipe   *recipe
	// provisional is set if the next run has something to try again, and retried if this one sought the next model.
	provisional, retried bool
	work
	// signatures is for the manifest.
	signatures map[string]string
}

// DryRun checks and plans a build. It downloads no weights, calls no translator and writes no output.
func DryRun(ctx context.Context, options Options, display *progress.Display) (*Plan, error) {
	manifest, err := folder.Inspect(options.Out, options.From)
	if err != nil {
		return nil, err
	}
	p, err := newPlan(ctx, options, manifest, display)
	if err != nil {
		return nil, err
	}
	p.divide()
	return p, nil
}

func newPlan(ctx context.Context, options Options, earlier output.Manifest, display *progress.Display) (*Plan, error) {
	p := &Plan{options: options, earlier: earlier}
	if err := p.read(ctx, display); err != nil {
		return nil, err
	}
	p.splits = describeSplits(p.data)
	var err error
	if p.edited, err = folder.Edited(options.Out, earlier, p.data, p.splits, options.To); err != nil {
		return nil, err
	}
	if len(p.edited) > 0 {
		display.Printf("the dataset's %s has changed since %s was built; only the changes need translating", strings.Join(p.edited, ", "), options.Out)
	}
	return p, p.choose(ctx, display)
}

// choose makes the targets, with their models and terms.
func (p *Plan) choose(ctx context.Context, display *progress.Display) (err error) {
	options, translates := p.options, p.options.imports == nil
	needs := lineup.Needs{
		From: options.From, To: options.To, Translate: translates, Entities: translates && len(options.To) > 0,
		Scores: options.Scores, Optional: options.OptionalScores, Pins: p.earlier.Models,
	}
	if p.models, err = lineup.Choose(ctx, options.Models, needs, display); err != nil {
		return err
	}
	for _, language := range p.models.Languages {
		t := p.newTarget(language)
		if err := p.readImported(t); err != nil {
			return err
		}
		p.targets = append(p.targets, t)
	}
	return p.chooseTerms()
}

func (p *Plan) newTarget(language *lineup.Language) *target {
	t := &target{Language: language, tag: language.To.String(), signatures: map[string]string{}, answered: map[string]bool{}}
	splits := p.options.Splits
	if translation, ok := p.options.imports[t.To]; ok {
		splits = translation.SplitNames()
	}
	t.data = p.data.Only(slices.Concat(splits, p.earlier.SplitsOf(t.tag)))
	return t
}
