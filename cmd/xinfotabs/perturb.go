package main

import (
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/internal/perturb"
	"xinfotabs/internal/progress"
)

func perturbCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "perturb DATASET --out DIR",
		Short: "Make counterfactual copies of tables",
		Long: `Make counterfactual copies of infoboxes by swapping values between them, with dates that stay
possible. A label that may no longer hold is withheld until a person confirms one in audit.

DIR is a dataset that build reads. Running perturb again keeps every table that someone has edited.`,
		Example: `  xinfotabs perturb infotabs --split dev --out copies
  xinfotabs audit copies
  xinfotabs build copies --to de --out out`,
	}
	takes(cmd, "DATASET")
	options, flags := perturb.Options{Copies: 3, Probability: 0.8}, cmd.Flags()
	sources := []string{"category", "table", "key"}
	bits := map[string]perturbed.Bits{"split": perturbed.OtherSplit, "category": perturbed.OtherCategory, "table": perturbed.OtherTable, "key": perturbed.OtherKey}
	addFromFlag(cmd, &options.From)
	flags.StringVar(&options.Out, "out", "", "`DIR` to write: a new folder, or one that perturb wrote")
	flags.StringSliceVar(&options.Splits, "split", nil, "`SPLITS` to copy (default all)")
	addSeedFlag(cmd, &options.Seed, "copies")
	flags.Var(count{&options.Copies, 1, perturb.MostCopies}, "copies", "copies of each table")
	flags.Var((*share)(&options.Probability), "probability", "each value's chance of being swapped")
	flags.Var(choices(&sources, slices.Sorted(maps.Keys(bits))), "sources", "`WAYS` in which a value's source may differ from its place: some of split,category,table,key")
	categories := flags.String("key-categories", "", "TabPert's JSON `FILE` of the keys whose values may stand for each other (default built in)")
	flags.StringVar(&options.TabPert, "tabpert", "", "take the copies from TabPert's files in this `DIR` instead of making them")
	require(cmd, "out")
	addReadFlags(cmd, &options.Read)

	return does(cmd, func(args []string, display *progress.Display) (_ result, err error) {
		options.Dataset, options.Read.From = args[0], options.From.String()
		for _, name := range sources {
			options.Sources |= bits[name]
		}
		if options.TabPert != "" {
			err = refuse(cmd, "is for making copies, and --tabpert reads them: leave one out", "split", "seed", "copies", "probability", "sources", "key-categories")
		} else if *categories != "" {
			options.KeyCategories, err = perturb.ReadKeyCategories(*categories)
		}
		if err != nil {
			return nil, err
		}
		return perturb.Run(cmd.Context(), options, display)
	})
}
