package tokenizer

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"xinfotabs/langs"
)

// t5Targets are the languages that T5 was trained to translate English into.
var t5Targets = []string{"de", "fr", "ro"}

// openT5 opens T5, FLAN-T5 and MADLAD.
func openT5(f *folder) (*Translation, error) {
	p, err := f.load(nil, t5Source)
	if err != nil {
		return nil, err
	}
	t := &Translation{source: p, target: p}
	tasks := declaredTasks(f.config)
	switch tags := p.vocab.tags(madladTag); {
	case len(tags) > 0:
		t.controls = slices.Collect(maps.Values(tags))
		t.frame = func(_, to langs.Language) (frame, error) { return madladFrame(p.vocab, tags, to) }
	case strings.HasPrefix(f.config.FeedForward, "gated"):
		t.frame = func(from, to langs.Language) (frame, error) { return flanFrame(p, tasks, from, to) }
	default:
		t.frame = tasks.frame
	}
	return t, nil
}

// madladFrame names only the target. The model saw a space mark before the tag in training,
// and loops without it.
func madladFrame(vocab *vocabulary, tags languageIDs, to langs.Language) (frame, error) {
	tag, err := tags.find(langs.MADLAD, to)
	f := frame{lead: []int32{tag}, prompt: " "}
	if mark := vocab.id(spaceMark); mark != none {
		f.lead = []int32{mark, tag}
	}
	return f, err
}

// A task is a pair of languages that a T5 model has a prompt for.
type task struct {
	from, to langs.Language
	prompt   string
}

type tasks []task

func prompt(from, to langs.Language) string {
	return fmt.Sprintf("translate %s to %s: ", from.Base().Name(), to.Base().Name())
}

func declaredTasks(config modelConfig) tasks {
	var all tasks
	if len(config.Tasks) == 0 {
		for _, code := range t5Targets {
			to := langs.MustParse(code)
			all = append(all, task{langs.English, to, prompt(langs.English, to)})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(config.Tasks)) {
		pair, translates := strings.CutPrefix(name, "translation_")
		source, target, _ := strings.Cut(pair, "_to_")
		from, badSource := langs.Parse(source)
		to, badTarget := langs.Parse(target)
		if translates && badSource == nil && badTarget == nil {
			all = append(all, task{from.AsSource(), to, config.Tasks[name].Prefix})
		}
	}
	return all
}

func (all tasks) frame(from, to langs.Language) (frame, error) {
	var known []string
	for _, t := range all {
		if sameVariety(t.from, from) && sameVariety(t.to, to) {
			return frame{prompt: t.prompt}, nil
		}
		known = append(known, fmt.Sprintf("%s to %s", t.from, t.to))
	}
	if known == nil {
		return frame{}, errors.New("the model's config.json declares no translation task")
	}
	return frame{}, fmt.Errorf("the model translates only %s", strings.Join(known, ", "))
}

func sameVariety(a, b langs.Language) bool {
	return a == b || a.Plain() && b.Plain() && sameLanguage(a, b)
}

// flanFrame asks in English words, which can name any pair. The vocabulary sets the limit:
// a letter that it lacks would be lost without a sign.
func flanFrame(p *pipeline, declared tasks, from, to langs.Language) (frame, error) {
	if f, err := declared.frame(from, to); err == nil {
		return f, nil
	}
	writes := func(l langs.Language) bool {
		return l == langs.English || slices.Contains(t5Targets, l.String()) || p.writes(l)
	}
	for _, l := range []langs.Language{from, to} {
		if !writes(l.Base()) {
			var known []string
			for _, other := range langs.All() {
				if other.Plain() && writes(other) {
					known = append(known, other.String())
				}
			}
			return frame{}, fmt.Errorf("the model's vocabulary is not known to have the letters of %s, only those of %s", l, strings.Join(known, ", "))
		}
		if !l.Plain() {
			return frame{}, onlyPlain(l)
		}
	}
	return frame{prompt: prompt(from, to)}, nil
}
