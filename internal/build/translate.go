package build

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/build/attempt"
	"xinfotabs/internal/build/store"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/progress"
	"xinfotabs/linearize"
)

// The flags of a segment.
const (
	untranslated = "untranslated"
	unknownToken = "unknown_token"
)

const translateStage = "translate"

func (r *run) translate(ctx context.Context) (int, error) {
	var jobs []job
	for _, t := range r.targets {
		for _, p := range t.parts() {
			translator := attempt.Translator{Backend: p.translator.Backend, Search: p.translator.Search}
			info := p.translator.Info()
			work := &translation{run: r, part: p, model: info.Model, settled: map[heading]string{}, forced: info.HonoursPrefix}
			work.stage = store.Stage[attempt.Unit, attempt.Outcome]{
				Signature: translator.Signature(), Compute: translator.Translate, BatchSize: info.BatchSize, Concurrency: p.translator.Info().Concurrency,
				// The engine would only fail again, but a server may do better next time.
				Provisional: func(outcome attempt.Outcome) bool { return outcome.Fault != "" && p.translator.Pin.Backend != "" },
			}
			t.signatures[p.stage(translateStage)] = work.stage.Signature
			jobs = append(jobs, job{p.translator.Pin, p.translator, work.do})
		}
	}
	computed, err := inTurns(ctx, jobs)
	for _, t := range r.targets {
		keepKeysApart(t.rows)
	}
	return computed, err
}

// A translation is one part being translated.
type translation struct {
	run   *run
	part  part
	model string
	stage store.Stage[attempt.Unit, attempt.Outcome]
	task  *progress.Task
	// forced tells whether the backend can be made to start with a settled frame.
	forced  bool
	settled map[heading]string

	computed, answered int
	rejection          string
}

// A heading is a category, or a key in a category.
type heading struct{ category, key string }

// do settles categories, then keys and titles, and only then what stands under them.
func (t *translation) do(ctx context.Context) (int, error) {
	t.task = t.run.display.Start(t.part.label()+": translating", 0, "texts")
	defer t.task.Done()
	if err := t.settleCategories(ctx); err != nil {
		return 0, err
	}
	if err := t.segments(ctx, dataset.Key, dataset.Title); err != nil {
		return 0, err
	}
	if err := t.segments(ctx, dataset.Value, dataset.Hypothesis); err != nil {
		return 0, err
	}
	if t.answered == 0 && t.rejection != "" {
		return 0, fmt.Errorf("%s: %s translated nothing: %s; check it, or name another with --model or --backend", t.part.label(), t.part.translator.Pin, t.rejection)
	}
	return t.computed, nil
}

func (t *translation) settleCategories(ctx context.Context) error {
	if !t.forced {
		return nil
	}
	var units []attempt.Unit
	for _, i := range t.part.segments {
		if source := t.part.sources[i]; source.Kind == dataset.Title {
			if category := t.part.data.Tables[source.TableID].Category; linearize.Translatable(category) {
				units = append(units, attempt.Unit{Line: linearize.Line{Text: category}})
			}
		}
	}
	outcomes, computed, err := t.stage.Run(ctx, t.run.store, units, t.task)
	for i, outcome := range outcomes {
		t.settled[heading{category: units[i].Text}] = outcome.Text
	}
	t.computed += computed
	return err
}

// segments translates those of the given kinds. The rest of their rows stay copies.
func (t *translation) segments(ctx context.Context, kinds ...dataset.Kind) error {
	var places []int
	var units []attempt.Unit
	for _, i := range t.part.segments {
		if source := t.part.sources[i]; slices.Contains(kinds, source.Kind) && linearize.Translatable(source.Text) {
			places, units = append(places, i), append(units, t.unit(source))
		}
	}
	outcomes, computed, err := t.stage.Run(ctx, t.run.store, units, t.task)
	t.computed += computed
	for n, outcome := range outcomes {
		row := &t.part.rows[places[n]]
		if outcome.Fault != "" {
			row.Flags, t.part.faults[places[n]] = append(row.Flags, untranslated), outcome.Fault
		} else {
			row.Translation, row.Model = outcome.Text, &t.model
		}
		if outcome.Unknown {
			row.Flags = append(row.Flags, unknownToken)
		}
		if outcome.Rejected {
			t.rejection = outcome.Fault
		} else {
			t.answered++
		}
		if row.Kind == dataset.Key {
			t.settled[heading{t.part.data.Tables[row.TableID].Category, strings.TrimSpace(row.Source)}] = outcome.Text
		}
	}
	return err
}

func (t *translation) unit(source dataset.Segment) attempt.Unit {
	table := t.part.data.Tables[source.TableID]
	line := linearizeSegment(table, source, t.run.entities)
	if !t.forced || len(line.Frame) == 0 {
		return attempt.Unit{Line: line}
	}
	// A heading that was copied or could not be translated stands as it is.
	settled := slices.Clone(line.Frame)
	headings := []heading{{category: table.Category}, {table.Category, strings.TrimSpace(source.Key)}}
	for i, text := range line.Frame {
		if translated := t.settled[headings[i]]; translated != "" && linearize.Translatable(text) {
			settled[i] = translated
		}
	}
	return attempt.Unit{Line: line, Prefix: settled.String()}
}
