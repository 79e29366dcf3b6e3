package main

import (
	"github.com/spf13/cobra"

	"xinfotabs/internal/build"
	"xinfotabs/internal/progress"
)

func buildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build DATASET --to LANGS --out DIR",
		Short: "Translate and score a dataset, and write it as Parquet",
		Long: `Translate and score a dataset, and write it as Parquet. DATASET is a folder, a file, an archive
or an https URL, and its layout is recognised.

Finished work is kept in the output folder. Run the same command again to go on after a stop, or
with other languages, splits or scores to add them.`,
		Example: `  xinfotabs build infotabs --split dev --to de,fr --out out
  xinfotabs build infotabs --to de --out out --max-risk 0.9 --json`,
	}
	takes(cmd, "DATASET")
	var options build.Options
	var maxRisk *float64
	flags := cmd.Flags()
	addToFlag(cmd, &options.To)
	addFromFlag(cmd, &options.From)
	flags.StringVar(&options.Out, "out", "", "`DIR` to write: a new folder, or one that an earlier build wrote")
	flags.StringSliceVar(&options.Splits, "split", nil, "`SPLITS` to translate, such as dev,train (default all)")
	complete := addBuildFlags(cmd, &options, addScoresFlag(cmd, scoresUsage))
	addRiskFlag(cmd, &maxRisk, "end with status 3 if any example is above this `RISK`")
	dryRun := flags.Bool("dry-run", false, "show the segments, models and downloads, and do no work")
	require(cmd, "to", "out")
	run := addTemporalFlags(cmd)

	return does(cmd, func(args []string, display *progress.Display) (result, error) {
		if err := complete(args[0]); err != nil {
			return nil, err
		}
		if *dryRun {
			plan, err := build.DryRun(cmd.Context(), options, display)
			if err != nil {
				return nil, err
			}
			return plan.Estimate(cmd.Context(), display)
		}
		summary, err := run(options, display)
		if summary == nil {
			return nil, err
		}
		if err == nil && maxRisk != nil {
			err = summary.Gate(*maxRisk)
		}
		return despite(summary, err)
	})
}
