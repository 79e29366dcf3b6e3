package main

import (
	"github.com/spf13/cobra"

	"xinfotabs/internal/build"
	"xinfotabs/internal/progress"
)

func importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import DATASET TRANSLATED_DIR... --out DIR",
		Short: "Align, check and score translations that were made elsewhere",
		Long: `Align, check and score translations that were made elsewhere, into an ordinary output folder.
DATASET is their source, and is read as build reads it. Each translation is a folder that is named
by its language. A later build redoes only what is flagged.`,
		Example: "  xinfotabs import xinfotabs/en xinfotabs/de xinfotabs/hi --out out",
	}
	takes(cmd, "DATASET", "TRANSLATED_DIR...")
	var options build.Options
	addFromFlag(cmd, &options.From)
	cmd.Flags().StringVar(&options.Out, "out", "", "`DIR` to write: a new folder, or one that an earlier run wrote")
	scores := addScoresFlag(cmd, scoresUsage)
	require(cmd, "out")
	addInputFlags(cmd, &options.Input)
	addModelFlags(cmd, &options.Models, "tagger")
	describeScoringFlags(cmd)

	return does(cmd, func(args []string, display *progress.Display) (_ result, err error) {
		options.Dataset, options.OptionalScores = args[0], scores.String() == "all"
		if options.Scores, err = scores.names(); err != nil {
			return nil, err
		}
		summary, err := build.Import(cmd.Context(), options, args[1:], display)
		if summary == nil {
			return nil, err
		}
		return despite(summary, err)
	})
}
