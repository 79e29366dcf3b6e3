package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/engine/search"
)

const (
	// DefaultBeam is what the published models were tuned with.
	DefaultBeam = 4
	// MaxBeam is the widest search.
	MaxBeam = 64
	// By default a translation may be leastMaxTokens long, or maxGrowth times its source.
	leastMaxTokens, maxGrowth = 256, 3
)

// A Job is one text to translate. A zero Beam or MaxTokens is the default.
type Job struct {
	Text string
	// Prefix is how the translation must begin.
	Prefix          string
	Beam, MaxTokens int
	// Terms must stand in the translation, after the prefix. They need a Beam of several.
	// If the token limit comes first, the Output is Cut and holds only the prefix.
	Terms []string
}

// An Output is one translation, or the reason that there is none.
type Output struct {
	// Text includes the prefix.
	Text string
	// Tokens follow the prefix and any language token, and include the end token.
	Tokens []Token
	// Cut is set if the translation was stopped by the token limit.
	Cut bool
	Err error
}

// A Token is one step of a translation.
type Token struct {
	Text    string
	LogProb float32
	Unknown bool
}

// Translate gives an Output for each Job, in order.
func (d *Direction) Translate(ctx context.Context, jobs []Job) ([]Output, error) {
	return d.run(ctx, iter.Map(jobs, d.searchTask))
}

// Force gives the probability of each token of given translations.
func (d *Direction) Force(ctx context.Context, sources, translations []string) ([]Output, error) {
	if len(sources) != len(translations) {
		return nil, fmt.Errorf("there are %d translations for %d sources", len(translations), len(sources))
	}
	tasks := make([]*search.Task, len(sources))
	iter.ForEachIdx(tasks, func(i int, task **search.Task) {
		t := &search.Task{Source: d.tokenizer.Source(sources[i]), Opening: d.tokenizer.Opening()}
		t.Given = append([]int32{}, d.tokenizer.Target(translations[i])...)
		t.Result.Err = cmp.Or(d.holds("text", len(t.Source)), d.holds("translation", 1+len(t.Opening)+len(t.Given)))
		*task = t
	})
	return d.run(ctx, tasks)
}

func (d *Direction) searchTask(job *Job) *search.Task {
	t := &search.Task{Source: d.tokenizer.Source(job.Text), Opening: d.opening(), Prefix: d.tokenizer.Target(job.Prefix)}
	room := d.translator.model.Architecture.Positions.Limit - len(t.Prefix)
	for _, term := range job.Terms {
		if spellings := d.spellings(term); len(spellings) > 0 {
			t.Terms = append(t.Terms, spellings)
		}
	}
	t.Beam = cmp.Or(job.Beam, DefaultBeam)
	t.MaxTokens = min(cmp.Or(job.MaxTokens, max(leastMaxTokens, maxGrowth*len(t.Source))), room)
	t.Result.Err = cmp.Or(d.holds("text", len(t.Source)), d.holds("prefix", 1+len(t.Opening)+len(t.Prefix)))
	if t.Beam < 1 || t.Beam > MaxBeam || job.MaxTokens < 0 {
		t.Result.Err = fmt.Errorf("the beam is %d and the token limit %d: give a beam from 1 to %d and a limit above 0", job.Beam, job.MaxTokens, MaxBeam)
	}
	return t
}

// spellings gives a term's tokens after a space, and where there is none: after a quote, an
// apostrophe or a Chinese word.
func (d *Direction) spellings(term string) search.Term {
	spaced := d.tokenizer.Target(term)
	if len(spaced) == 0 {
		return nil
	}
	mark, joined := d.tokenizer.Target(`"`), d.tokenizer.Target(`"`+term)
	if len(joined) > len(mark) && slices.Equal(joined[:len(mark)], mark) {
		return search.Term{spaced, joined[len(mark):]}
	}
	return search.Term{spaced}
}

// opening is what a search is made to start with. BART's <s> names no language, and so is
// forced only if the model's rules say so.
func (d *Direction) opening() []int32 {
	if opening := d.tokenizer.Opening(); len(opening) > 0 && d.translator.model.Architecture.Type != "bart" {
		return opening
	}
	return d.translator.rules.ForcedBOS
}

func (d *Direction) holds(what string, tokens int) error {
	if limit := d.translator.model.Architecture.Positions.Limit; tokens > limit {
		return fmt.Errorf("the %s has %d tokens, but %s takes %d at most: split it into sentences", what, tokens, d.translator.source.Name, limit)
	}
	return nil
}

func (d *Direction) run(ctx context.Context, tasks []*search.Task) ([]Output, error) {
	// Longest first, so that no core is left alone with a long text at the end.
	queue := slices.DeleteFunc(slices.Clone(tasks), func(t *search.Task) bool { return t.Result.Err != nil })
	slices.SortStableFunc(queue, func(a, b *search.Task) int { return len(b.Source) - len(a.Source) })
	err := share(ctx, len(queue), func(next func() (int, bool)) error {
		return search.Run(ctx, d.translator.model.NewSession(), d.translator.rules, func() *search.Task {
			if i, ok := next(); ok {
				return queue[i]
			}
			return nil
		})
	})
	if err != nil {
		return nil, err
	}
	return iter.Map(tasks, func(task **search.Task) Output { return d.output(*task) }), nil
}

func (d *Direction) output(task *search.Task) Output {
	result := task.Result
	if result.Err != nil {
		return Output{Err: result.Err}
	}
	out := Output{Text: d.tokenizer.Text(slices.Concat(task.Prefix, result.Tokens)), Tokens: make([]Token, len(result.Tokens)), Cut: result.Cut}
	for i, id := range result.Tokens {
		text, unknown := d.tokenizer.Piece(id)
		out.Tokens[i] = Token{text, result.LogProbs[i], unknown}
	}
	return out
}
