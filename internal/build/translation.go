package build

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"xinfotabs/internal/build/checked"
	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/build/store"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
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

	// state guards these and the part's work, as two steps may run together.
	state     sync.Mutex
	computed  int
	rejection string
}

func (r *run) checked(t *target, model *lineup.Translator) checked.Translator {
	return checked.Translator{Model: model, From: r.options.From, To: t.To, Store: r.store, Style: r.options.style}
}

func (r *run) newTranslation(p part) *translation {
	info := p.translator.Info()
	return &translation{run: r, part: p, model: info.Model, forced: info.HonoursPrefix, stage: r.checked(p.target, p.translator).Stage()}
}

// do settles each kind of text before those that reuse it.
func (t *translation) do(ctx context.Context) (int, error) {
	t.task = t.run.display.Start(t.part.label()+": translating", 0, "texts")
	defer t.task.Done()
	keys := inOrder(t.translate(t.ofKind(dataset.Key)), t.voteOnKeys)
	texts := inOrder(t.translate(t.ofKind(dataset.Value)), t.translate(t.ofKind(dataset.Hypothesis)), t.translate(t.collapsed))
	// Only a forced frame needs the keys first. Without one, a server is kept busy through each step's last repairs.
	rest := inOrder(keys, texts)
	if !t.forced {
		rest = together(keys, texts)
	}
	if err := inOrder(t.settleTopics, t.settleNames, t.translate(t.ofKind(dataset.Title)), rest)(ctx); err != nil {
		return 0, err
	}
	if !t.part.answered[t.part.name] && t.rejection != "" {
		return 0, fmt.Errorf("%s translated nothing: %s; check it, or name another with --model or --backend", t.part.translator.Pin, t.rejection)
	}
	return t.computed, nil
}

// retry does what another translator failed at.
func (t *translation) retry(ctx context.Context, failed *checked.Retry) (int, error) {
	t.task = t.run.display.Start(t.part.label()+": trying "+t.model, 0, "texts")
	defer t.task.Done()
	err := t.translate(func() ([]int, []repair.Unit) { return failed.Places, failed.Units })(ctx)
	return t.computed, err
}

func (t *translation) translate(selected selection) step {
	return func(ctx context.Context) error {
		t.state.Lock()
		places, units := selected()
		t.state.Unlock()
		return t.compute(ctx, units, func(n int, outcome repair.Outcome) { t.record(places[n], units[n], outcome) })
	}
}

func (t *translation) compute(ctx context.Context, units []repair.Unit, take func(n int, outcome repair.Outcome)) error {
	outcomes, computed, err := t.stage.Run(ctx, t.run.store, units, t.task)
	t.state.Lock()
	defer t.state.Unlock()
	t.computed += computed
	for n, outcome := range outcomes {
		if outcome.Rejected {
			t.rejection, t.part.provisional = outcome.Fault, t.part.provisional || t.stage.Provisional != nil
		} else if outcome.Form != "" {
			t.part.answered[t.part.name] = true
		}
		take(n, outcome)
	}
	return err
}

func (t *translation) settleTopics(ctx context.Context) error {
	var units []repair.Unit
	for _, i := range t.part.segments {
		if text := t.part.texts[i]; text.Kind == dataset.Title && t.forced {
			if rendering, ok := t.part.briefer.Glossary().Category(text.Table.Topic); ok {
				t.part.topics[text.Table.Topic] = rendering
			} else {
				units = append(units, repair.Unit{Text: text.Table.Topic})
			}
		}
	}
	return t.compute(ctx, units, func(n int, outcome repair.Outcome) { t.part.topics[units[n].Text] = outcome.Text })
}

func (t *translation) settleNames(ctx context.Context) error {
	if t.part.translator != t.part.Tables {
		return nil
	}
	units := t.part.briefer.Unsettled(t.part.texts)
	return t.compute(ctx, units, func(n int, outcome repair.Outcome) { t.part.briefer.Rendered(units[n], outcome) })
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
		t.part.keys[tableKey{text.Table, text.Text}] = outcome.Text
	}
}
