package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"xinfotabs/internal/build/compare"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/misuse"
	"xinfotabs/internal/progress"
)

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare DATASET --to LANGS --model MODEL --model MODEL",
		Short: "Choose translators by their scores on a sample",
		Long: `Translate a sample of a dataset with each --model and each --backend, and print their scores,
faults and speed, for tables and hypotheses apart. --out writes the winners as a config for build.`,
		Example: "  xinfotabs compare infotabs --to de --model google-t5/t5-small --model google-t5/t5-base",
	}
	takes(cmd, "DATASET")
	options, flags := compare.Options{Share: 0.1}, cmd.Flags()
	addToFlag(cmd, &options.Build.To)
	addFromFlag(cmd, &options.Build.From)
	out := flags.String("out", "", "new TOML `FILE` to write the winners in")
	flags.StringSliceVar(&options.Build.Splits, "split", nil, "`SPLITS` to sample from (default all)")
	flags.Var((*share)(&options.Share), "share", "`SHARE` of the tables and hypotheses to translate")
	flags.BoolVar(&options.Linearizations, "linearizations", false, "try each candidate with and without the category and the quotes")
	complete := addBuildFlags(cmd, &options.Build, addScoresFlag(cmd, "`SCORES` to compare by: all, or some of paraphrase,multilingual,bertscore"))
	require(cmd, "to")

	return does(cmd, func(args []string, display *progress.Display) (result, error) {
		if options.Share == 0 {
			return nil, misuse.Errorf("--share is 0: give a share above 0 and up to 1")
		}
		if err := complete(args[0]); err != nil {
			return nil, err
		}
		if _, err := os.Stat(*out); err == nil {
			return nil, fmt.Errorf("%s exists: remove it, or give --out a new file", *out)
		}
		report, err := compare.Run(cmd.Context(), options, display)
		if err != nil || *out == "" {
			return report, err
		}
		return despite(report, lineup.WriteConfig(*out, report.Winners()))
	})
}
