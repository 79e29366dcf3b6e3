package augment

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"xinfotabs/internal/build/store"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/embedding"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/internal/reword"
	"xinfotabs/internal/wordnet"
	"xinfotabs/quality"
)

// A run holds what the methods share.
type run struct {
	Options
	display *progress.Display
	store   *store.Store
	lexicon *reword.Lexicon
	scorer  quality.Scorer
	models  *lineup.Lineup
	parents []*parent
	// known holds each table's statements, in every split, and the variants that were kept.
	known map[statementKey]bool
}

// The paper's two sentence scorers.
const (
	englishModel      = "sentence-transformers/all-mpnet-base-v2"
	multilingualModel = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
)

func (r *run) addVariants(ctx context.Context, data *dataset.Dataset, summary *Summary) (err error) {
	words, err := wordnet.Open(ctx, r.WordNet, r.display)
	if err != nil {
		return err
	}
	english, _, err := embedding.Open(ctx, quality.Paraphrase, lineup.Pin{Model: englishModel}, r.Models, r.display)
	if err != nil {
		return err
	}
	multilingual, _, err := embedding.Open(ctx, quality.Multilingual, lineup.Pin{Model: multilingualModel}, r.Models, r.display)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, english.Close(), multilingual.Close()) }()
	r.lexicon, r.scorer = reword.NewLexicon(reword.NewReader(words), english, multilingual), quality.NewParaphrase(english)
	if slices.Contains(r.Methods, BackTranslation) {
		if r.models, err = chooseTranslators(ctx, r.Options, r.display); err != nil {
			return err
		}
		defer func() { summary.Usage, err = r.models.Usage(), errors.Join(err, r.models.Close()) }()
	}
	state := filepath.Join(r.Out, ".xinfotabs")
	if err := os.MkdirAll(state, 0o777); err != nil {
		return fmt.Errorf("cannot write in %s: %w; give --out a folder that you can write to", r.Out, err)
	}
	if r.store, err = store.Open(filepath.Join(state, "augment.sqlite")); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.store.Close()) }()

	r.findParents(*data)
	for _, method := range Methods() {
		if !slices.Contains(r.Methods, method) {
			continue
		}
		counts, err := r.apply(ctx, method)
		if err != nil {
			return err
		}
		summary.Methods = append(summary.Methods, counts)
	}
	r.addTo(data)
	return nil
}
