package build

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/build/store"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/progress"
	"xinfotabs/linearize"
	"xinfotabs/quality/check"
)

// A translation is one part being translated.
type translation struct {
	run   *run
	part  part
	model string
	stage store.Stage[repair.Unit, repair.Outcome]
	task  *progress.Task
	// forced tells whether the backend can be made to start with a settled frame.
	forced bool

	computed, answered int
	rejection          string
}

// A heading is a category, or a key in a category.
type heading struct{ category, key string }

func (r *run) newTranslation(p part) *translation {
	translator, info := repair.New(p.translator.Backend, p.translator.Search, r.options.From, p.To), p.translator.Info()
	translator.Style = r.options.style
	return &translation{
		run: r, part: p, model: info.Model, forced: info.HonoursPrefix,
		stage: store.Stage[repair.Unit, repair.Outcome]{
			Signature: translator.Signature(), Compute: translator.Translate, BatchSize: info.BatchSize, Concurrency: info.Concurrency,
			// The engine would only fail again, but a server that gave no reply may give one next time.
			Provisional: func(outcome repair.Outcome) bool { return outcome.Rejected && p.translator.Pin.Backend != "" },
		},
	}
}

// do settles each kind of text before those that reuse it.
func (t *translation) do(ctx context.Context) (int, error) {
	t.task = t.run.display.Start(t.part.label()+": translating", 0, "texts")
	defer t.task.Done()
	for _, step := range []func(context.Context) error{
		t.settleCategories, t.settleNames,
		t.translate(t.ofKind(dataset.Title, dataset.Key)), t.voteOnKeys,
		t.translate(t.ofKind(dataset.Value)), t.translate(t.ofKind(dataset.Hypothesis)), t.translate(t.collapsed),
	} {
		if err := step(ctx); err != nil {
			return 0, err
		}
	}
	if t.answered == 0 && t.rejection != "" {
		return 0, fmt.Errorf("%s: %s translated nothing: %s; check it, or name another with --model or --backend", t.part.label(), t.part.translator.Pin, t.rejection)
	}
	return t.computed, nil
}

// retry does what another translator failed at.
func (t *translation) retry(ctx context.Context) (int, error) {
	t.task = t.run.display.Start(t.part.label()+": trying "+t.model, 0, "texts")
	defer t.task.Done()
	err := t.translate(func() (places []int, units []repair.Unit) {
		places = slices.Sorted(maps.Keys(t.part.failed))
		for _, i := range places {
			units = append(units, t.part.failed[i])
		}
		return places, units
	})(ctx)
	return t.computed, err
}

// A selection gives some segments, by index, with their units.
type selection func() (places []int, units []repair.Unit)

func (t *translation) translate(selected selection) func(context.Context) error {
	return func(ctx context.Context) error {
		places, units := selected()
		return t.compute(ctx, units, func(n int, outcome repair.Outcome) { t.record(places[n], units[n], outcome) })
	}
}

func (t *translation) compute(ctx context.Context, units []repair.Unit, take func(n int, outcome repair.Outcome)) error {
	outcomes, computed, err := t.stage.Run(ctx, t.run.store, units, t.task)
	t.computed += computed
	for n, outcome := range outcomes {
		if outcome.Rejected {
			t.rejection = outcome.Fault
		} else if outcome.Form != "" {
			t.answered++
		}
		take(n, outcome)
	}
	return err
}

func (t *translation) settleCategories(ctx context.Context) error {
	var units []repair.Unit
	for _, i := range t.part.segments {
		if text := t.part.texts[i]; text.Kind == dataset.Title && t.forced {
			if rendering, ok := t.part.briefer.Glossary().Category(text.Table.Category); ok {
				t.part.settled[heading{category: text.Table.Category}] = rendering
			} else {
				units = append(units, repair.Unit{Text: text.Table.Category})
			}
		}
	}
	return t.compute(ctx, units, func(n int, outcome repair.Outcome) { t.part.settled[heading{category: units[n].Text}] = outcome.Text })
}

func (t *translation) settleNames(ctx context.Context) error {
	if t.part.translator != t.part.Tables {
		return nil
	}
	units := t.part.briefer.Unsettled(t.part.texts)
	return t.compute(ctx, units, func(n int, outcome repair.Outcome) { t.part.briefer.Rendered(units[n], outcome) })
}

func (t *translation) ofKind(kinds ...dataset.Kind) selection {
	return func() (places []int, units []repair.Unit) {
		for _, i := range t.part.segments {
			if text := t.part.texts[i]; slices.Contains(kinds, text.Kind) && text.Text != "" && !t.part.adoptIfSound(i) {
				places, units = append(places, i), append(units, t.unit(i))
			}
		}
		return places, units
	}
}

func (t *translation) unit(i int) repair.Unit {
	text := t.part.texts[i]
	unit := t.part.briefer.Unit(text)
	if t.forced && len(unit.Frame) > 0 {
		// A heading that could not be translated stands as it is.
		settled := slices.Clone(unit.Frame)
		for n, h := range []heading{{category: text.Table.Category}, {text.Table.Category, text.Key}}[:len(settled)] {
			if translated := t.part.settled[h]; translated != "" && linearize.Translatable(settled[n]) {
				settled[n] = translated
			}
		}
		unit.Prefix = settled.String()
	}
	return unit
}

func (t *translation) record(i int, unit repair.Unit, outcome repair.Outcome) {
	row, text := &t.part.rows[i], t.part.texts[i]
	row.Translation, row.Model, row.Flags, t.part.faults[i] = outcome.Text, nil, slices.Clone(text.Flags), nil
	t.part.repaired[i] = t.part.repaired[i] || outcome.Repaired()
	if outcome.Fault != "" {
		row.Translation, row.Flags = row.Source, append(row.Flags, untranslated)
		t.part.failed[i], t.part.faults[i] = unit, []check.Fault{{Name: untranslated, Reason: "no translation passed: " + outcome.Fault}}
		return
	}
	if outcome.Form != "" {
		row.Model = &t.model
	}
	if t.part.briefer.Settle(text, unit, outcome.Text); text.Kind == dataset.Key {
		t.part.settled[heading{text.Table.Category, text.Text}] = outcome.Text
	}
}
