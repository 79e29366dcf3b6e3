package augment

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"

	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/reword"
)

// A parent is a training statement, with the variants that it has so far.
type parent struct {
	split     int
	example   dataset.Example
	table     reword.Table
	statement reword.Statement
	variants  []variant
}

type variant struct{ text, method string }

// A candidate is a variant that is yet to be judged.
type candidate struct {
	parent *parent
	text   string
}

// A statementKey is the same for texts about a table that differ only in capitals, spaces and punctuation.
type statementKey struct{ table, letters string }

func (c candidate) key() statementKey {
	return statementKey{c.parent.example.TableID, repair.Letters(c.text)}
}

func (r *run) findParents(data dataset.Dataset) {
	r.known = map[statementKey]bool{}
	tables := map[string]reword.Table{}
	for s, split := range data.Splits {
		for _, example := range split.Examples {
			r.known[statementKey{example.TableID, repair.Letters(example.Hypothesis)}] = true
			if !isTraining(split.Name) {
				continue
			}
			if tables[example.TableID] == nil {
				tables[example.TableID] = r.lexicon.Table(data.Tables[example.TableID])
			}
			table := tables[example.TableID]
			r.parents = append(r.parents, &parent{split: s, example: example, table: table, statement: r.lexicon.Read(example.Hypothesis, table)})
		}
	}
}

// shuffle depends on the seed and on the statement alone, so that adding data changes no other's variants.
func shuffle[T any](items []T, seed uint64, method string, p *parent) {
	random := rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "%d %s %s", seed, method, p.example.Hypothesis))))
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

// apply offers each statement its next candidate, round after round, until it has enough variants or no more candidates.
func (r *run) apply(ctx context.Context, method string) (Counts, error) {
	counts := Counts{Method: method, Statements: len(r.parents), Dropped: map[string]int{}}
	next, err := r.proposer(ctx, method, &counts)
	if err != nil {
		return counts, err
	}
	has := func(p *parent) int {
		return len(slices.DeleteFunc(slices.Clone(p.variants), func(v variant) bool { return v.method != method }))
	}
	for round, open := 0, slices.Clone(r.parents); len(open) > 0; round++ {
		var candidates []candidate
		if candidates, open, err = next(round, open); err != nil {
			return counts, err
		}
		if err := r.judge(ctx, method, candidates, &counts); err != nil {
			return counts, err
		}
		open = slices.DeleteFunc(open, func(p *parent) bool { return has(p) >= r.Variants })
	}
	for _, p := range r.parents {
		counts.Augmented += min(has(p), 1)
	}
	return counts, nil
}

// A proposer gives one round's candidates, at most one for a statement, and the statements that may have more.
type proposer func(round int, open []*parent) (candidates []candidate, still []*parent, err error)

// addTo puts variants after all of their split's own statements, which so keep their ids.
func (r *run) addTo(data *dataset.Dataset) {
	for _, p := range r.parents {
		split := &data.Splits[p.split]
		extras := split.Columns.Extras()
		for _, v := range p.variants {
			example := p.example
			example.Hypothesis, example.Extra = v.text, slices.Clone(example.Extra)
			example.Extra[extras.Index(parentColumn)] = dataset.Datum{Text: p.example.ID}
			example.Extra[extras.Index(methodColumn)] = dataset.Datum{Text: v.method}
			split.Examples = append(split.Examples, example)
		}
	}
	for _, split := range data.Splits {
		split.Number()
	}
}
