package build

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/build/report"
)

const writeStage = "write"

// A writing is the files of a run on their way into the folder.
type writing struct {
	*run
	folder *corrections.Folder
	card   *report.Report
	// outrun is set if people saved corrections while the stages ran.
	outrun bool
	// keepReceipts has a call for each language that is staged, for when it is published.
	keepReceipts []func()
}

// write stages every file before it replaces any.
func (r *run) write(ctx context.Context) (_ int, err error) {
	for _, t := range r.failed {
		if slices.ContainsFunc(r.earlier.SplitsOf(t.tag), func(split string) bool { return slices.Contains(r.edited, split) }) {
			return 0, fmt.Errorf("the edited dataset is not written until every language has it:\n%w", r.failures())
		}
	}
	// A whole language's rows are now most of the heap, which by default may grow to twice its size.
	if r.lots > 1 {
		defer debug.SetGCPercent(debug.SetGCPercent(20))
		r.reader = nil
	}
	if err := r.notePremises(ctx); err != nil {
		return 0, err
	}
	unlock, err := corrections.Lock(ctx, r.options.Out)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	if err := r.log.Refresh(); err != nil {
		return 0, err
	}
	f, now := &corrections.Folder{Dir: r.options.Out, Manifest: r.manifest(), Log: r.log, Input: r.data}, valuesDigest(r.log.Entries)
	w := writing{run: r, folder: f, card: report.New(f.Manifest), outrun: now != r.corrections}
	r.corrections = now
	return 0, w.publish(ctx)
}

func (w *writing) publish(ctx context.Context) error {
	for _, tag := range w.folder.Manifest.Tags() {
		if err := errors.Join(ctx.Err(), w.stageIfNeeded(ctx, tag)); err != nil {
			return err
		}
	}
	if err := w.card.Publish(w.folder, w.claim.Staging()); err != nil {
		return err
	}
	if err := w.folder.Manifest.Write(w.claim.Staging()); err != nil {
		return err
	}
	if err := w.claim.Publish(); err != nil {
		return err
	}
	for _, keep := range w.keepReceipts {
		keep()
	}
	return nil
}

// stageIfNeeded also writes a language that this run did not build, if anything may have been corrected.
func (w *writing) stageIfNeeded(ctx context.Context, tag string) error {
	if t := withTag(w.targets, tag); t != nil {
		return w.stageBuilt(ctx, t)
	}
	var made *recipe
	spared, isSource := withTag(w.spared, tag), tag == w.options.From.String()
	if spared != nil {
		made = spared.recipe
	} else if !isSource && len(w.log.Entries) == 0 {
		return nil
	}
	found, err := w.findReceipt(ctx, w.folder.Manifest, tag, made)
	switch {
	case err != nil:
	case found != nil:
		w.summary.Languages, w.summary.Notes = append(w.summary.Languages, found.Languages...), append(w.summary.Notes, found.Notes...)
	case isSource:
		err = w.stage(tag, nil, func() ([]output.Segment, error) { return output.Copies(w.data.Segments()), nil })
	default:
		err = w.stage(tag, spared, func() ([]output.Segment, error) { return w.folder.Published(tag) })
	}
	return err
}

func (w *writing) stageBuilt(ctx context.Context, t *target) (err error) {
	languages, notes := len(w.summary.Languages), len(w.summary.Notes)
	if err := w.stage(t.tag, t, func() ([]output.Segment, error) { return w.gather(t) }); err != nil {
		return err
	}
	if err := w.keepGlossary(w.claim.Staging(), t); err != nil {
		return err
	}
	if w.options.imports != nil {
		return t.imported.Write(w.claim.Staging(), t.tag)
	}
	// A source that was corrected meanwhile is not translated yet.
	if t.provisional || w.outrun {
		return nil
	}
	kept := receipt{Languages: w.summary.Languages[languages:], Notes: w.summary.Notes[notes:], Retried: t.retried}
	if t.retried {
		kept.Next, err = w.nextModel(ctx, t)
	}
	w.keepReceipts = append(w.keepReceipts, func() { w.keepReceipt(w.folder.Manifest, t.tag, t.recipe, kept) })
	return err
}

// stage corrects and writes a language. asked is nil unless the run was asked for it.
func (w *writing) stage(tag string, asked *target, read func() ([]output.Segment, error)) error {
	if w.lots > 1 {
		runtime.GC() // The last language's rows make room for this one's.
	}
	rows, err := read()
	if err != nil {
		return err
	}
	language, err := w.folder.Apply(tag, rows)
	if err != nil {
		return err
	}
	w.card.Add(language)
	var kept receipt
	if warning := language.Warning(); warning != "" {
		w.summary.note("%s", warning)
		kept.Notes = []string{warning}
	}
	if asked != nil {
		w.tally(asked, language)
	}
	w.keepReceipts = append(w.keepReceipts, func() { w.keepReceipt(w.folder.Manifest, tag, nil, kept) })
	return language.Write(w.claim.Staging())
}

func withTag(targets []*target, tag string) *target {
	if at := slices.IndexFunc(targets, func(t *target) bool { return t.tag == tag }); at >= 0 {
		return targets[at]
	}
	return nil
}
