package main

import (
	"slices"

	"github.com/spf13/cobra"

	"xinfotabs/internal/build/augment"
	"xinfotabs/internal/dataset/layouts"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
)

func augmentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "augment DATASET... --out DIR",
		Short: "Add variants of training statements, and merge datasets",
		Long: `Add variants of English training statements, by WordNet synonyms, embedding neighbours and
back-translation. Dev and test splits get none. Several datasets are merged into one training set.

The result is a dataset that build reads. Run the same command again to go on after a stop.`,
		Example: `  xinfotabs augment infotabs --out more --methods wordnet,neighbours
  xinfotabs augment infotabs tabfact semtabfacts --out merged --seed 7`,
	}
	takes(cmd, "DATASET...")
	options, flags := augment.Options{
		Format: "parquet", Methods: augment.Methods(), Variants: 1, MinScore: 0.9,
		Pivots: []langs.Language{langs.MustParse("de"), langs.MustParse("fr")},
	}, cmd.Flags()
	flags.StringVar(&options.Out, "out", "", "`DIR` to write")
	flags.Var(choice{&options.Format, writableLayouts()}, "format", "`FORMAT` to write: the name of a layout")
	flags.Var(choices(&options.Methods, augment.Methods(), "none"), "methods", "`METHODS` to use, or none to merge only")
	flags.Var(positive(&options.Variants), "variants", "most variants of a statement from each method")
	flags.Var((*share)(&options.MinScore), "min-score", "least paraphrase `SCORE` of a variant")
	addSeedFlag(cmd, &options.Seed, "variants")
	flags.Var(languageList(&options.Pivots), "pivots", "`LANGS` to translate through")
	addWordNetFlag(cmd, &options.WordNet)
	require(cmd, "out")
	addInputFlags(cmd, &options.Reading)
	addModelFlags(cmd, &options.Models, "tagger")
	presetOfTranslators(cmd, &options.Models)
	cmd.Flag("scorer").Usage = "embedder, as `SCORE=MODEL`, for paraphrase or multilingual"

	return does(cmd, func(args []string, display *progress.Display) (result, error) {
		if options.Datasets = args; slices.Contains(options.Methods, "none") {
			options.Methods = nil
		}
		if !slices.Contains(options.Methods, augment.BackTranslation) {
			translating := slices.Concat([]string{"pivots", "model", "backend", "back-model", "preset"}, searchFlags, serverFlags)
			if err := refuse(cmd, "is for back-translation: add that to --methods, or leave the flag out", translating...); err != nil {
				return nil, err
			}
		}
		return augment.Run(cmd.Context(), options, display)
	})
}

func writableLayouts() (names []string) {
	for _, layout := range layouts.All() {
		if layout.Files != nil {
			names = append(names, layout.Name)
		}
	}
	return names
}
