package eval

import (
	"context"
	"slices"
	"strings"
	"sync"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
)

type language struct {
	tag    string
	splits []*split
	byID   map[string]*example
	// warning tells of corrections that could not be applied.
	warning string
}

type split struct {
	tag, name string
	examples  []*example
	// runs are the sets of predictions that cover the split. With none, it is not judged.
	runs []*run
}

type example struct {
	id, premise, hypothesis string
	split                   *split
	// index is the example's place in its split.
	index int
	// label is empty if the example has none.
	label                string
	excluded, relabelled bool
	risk                 *float64
	// original is the same example in the source's language, if that is another and is judged there.
	original *example
	// values has the example's values for each of the corpus's by.
	values [][]string
}

// load reads those of the languages that are not read yet.
func (c *corpus) load(ctx context.Context, tags []string) error {
	tags = slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { return c.languages[tag] != nil })
	var mutex sync.Mutex
	add := func(own corrections.Language) error {
		l := c.newLanguage(own)
		mutex.Lock()
		defer mutex.Unlock()
		c.languages[l.tag] = l
		return nil
	}
	// Texts matter only to a model and to corrections.
	if c.options.Model == "" && len(c.Log.Entries) == 0 {
		c.Columns = []string{"id", "kind", "table_id", "source", "risk", "machine"}
		if at := slices.Index(tags, c.source()); at >= 0 {
			var source sync.WaitGroup
			defer source.Wait()
			source.Go(func() { _ = add(corrections.Language{Tag: c.source(), Data: c.Input}) })
			tags = slices.Delete(tags, at, at+1)
		}
	}
	return c.Each(ctx, tags, add)
}

func (c *corpus) newLanguage(own corrections.Language) *language {
	l := &language{tag: own.Tag, byID: make(map[string]*example, c.examples), warning: own.Warning()}
	var verdicts output.Verdicts
	if l.tag != c.source() { // The source has no risks.
		verdicts = output.Judge(own.Segments)
	}
	for _, input := range c.InputOf(l.tag).Splits {
		s := &split{tag: l.tag, name: input.Name, examples: make([]*example, len(input.Examples))}
		values := c.values[input.Name]
		for i, e := range input.Examples {
			x := &example{id: e.ID, split: s, index: i, label: strings.TrimSpace(e.Label), excluded: true, values: values[i]}
			l.byID[e.ID], s.examples[i] = x, x
		}
		l.splits = append(l.splits, s)
	}
	for _, kept := range own.Data.Splits {
		for _, e := range kept.Examples {
			x, label := l.byID[e.ID], strings.TrimSpace(e.Label)
			x.excluded, x.relabelled, x.label, x.risk = false, label != x.label, label, verdicts.Risk(e)
			if c.options.Model != "" {
				x.premise, x.hypothesis = own.Data.Premise(kept, e), e.Hypothesis
			}
		}
	}
	return l
}

// judged tells whether the example counts, if its split does.
func (e *example) judged() bool { return !e.excluded && e.label != "" }
