// Package augment adds variants of training statements that keep their labels.
package augment

import (
	"context"
	"fmt"
	"slices"

	"xinfotabs/internal/build/export"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/layouts"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/misuse"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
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

// ledgerName tells the files that augment wrote in a folder from any others.
const ledgerName = "augment"

// Run writes the datasets, as one, with variants after the statements of each training split.
func Run(ctx context.Context, options Options, display *progress.Display) (*Summary, error) {
	if slices.Contains(options.Methods, BackTranslation) && (len(options.Pivots) == 0 || slices.Contains(options.Pivots, langs.English)) {
		return nil, misuse.Errorf("--pivots needs languages other than English, such as de,fr")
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
