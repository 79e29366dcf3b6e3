// Package augment adds variants of training statements that keep their labels.
package augment

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/build/export"
	"xinfotabs/internal/build/store"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/layouts"
	"xinfotabs/internal/embedding"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/internal/reword"
	"xinfotabs/internal/wordnet"
	"xinfotabs/langs"
	"xinfotabs/quality"
)

// The methods, as the method column spells them.
const (
	Synonyms        = "wordnet"
	Neighbours      = "neighbours"
	BackTranslation = "back-translation"
)

// Methods lists them all, in the order that they run.
func Methods() []string { return []string{Synonyms, Neighbours, BackTranslation} }

// Options say what to augment, and how.
type Options struct {
	Datasets []string
	Reading  dataset.Options
	Out      string
	// Format names a layout.
	Format  string
	Methods []string
	// Variants is the most that a statement gets from each method.
	Variants int
	// MinScore is the least paraphrase score of a variant.
	MinScore float64
	Seed     uint64
	Pivots   []langs.Language
	WordNet  string
	Models   lineup.Options
}

func (o Options) check() error {
	for _, method := range o.Methods {
		if !slices.Contains(Methods(), method) {
			return fmt.Errorf("unknown method %q: use none, or some of %s", method, strings.Join(Methods(), ","))
		}
	}
	switch {
	case o.Out == "":
		return errors.New("--out is empty: give a folder")
	case !(o.MinScore >= 0 && o.MinScore <= 1):
		return fmt.Errorf("--min-score is %g: give a number from 0 to 1", o.MinScore)
	case slices.Contains(o.Methods, BackTranslation) && (len(o.Pivots) == 0 || slices.Contains(o.Pivots, langs.English)):
		return errors.New("--pivots needs languages other than English, such as de,fr")
	}
	return nil
}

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

// ledgerName tells the files that augment wrote in a folder from any others.
const ledgerName = "augment"

// Run writes the datasets, as one, with variants after the statements of each training split.
func Run(ctx context.Context, options Options, display *progress.Display) (*Summary, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	layout, err := layouts.Named(options.Format)
	if err != nil {
		return nil, err
	}
	if layout.Files == nil {
		return nil, fmt.Errorf("the layout %s is only read: give another --format", layout.Name)
	}
	data, err := read(ctx, options, display)
	if err != nil {
		return nil, err
	}
	// What would stop the writing is found before the long work.
	files, err := layout.Files(langs.English.String(), data)
	if err == nil {
		err = export.CheckFiles(options.Out, ledgerName, files)
	}
	if err != nil {
		return nil, err
	}
	r, summary := &run{Options: options, display: display}, &Summary{}
	if len(options.Methods) > 0 {
		if err := r.addVariants(ctx, &data, summary); err != nil {
			return nil, err
		}
	}
	if files, err = layout.Files(langs.English.String(), data); err != nil {
		return nil, err
	}
	summary.Splits = sizes(data.Splits)
	return summary, export.WriteFiles(ctx, options.Out, ledgerName, files)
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
