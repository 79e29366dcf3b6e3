package main

import (
	"github.com/spf13/cobra"

	"xinfotabs/internal/build/lines"
	"xinfotabs/internal/progress"
)

func scoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "score SOURCE TRANSLATION --to LANG",
		Short: "Score each line of a translation",
		Long: `Score each line of a translation against the same line of its source, and print TSV with a header.
Higher is better, except for risk.`,
		Example: "  xinfotabs score en.txt de.txt --to de --scores multilingual,bertscore",
	}
	takes(cmd, "SOURCE", "TRANSLATION")
	var options lines.ScoreOptions
	addDirectionFlags(cmd, &options.From, &options.To)
	scores := addScoresFlag(cmd, "`SCORES` to compute: all that have a model, or some of paraphrase,multilingual,bertscore,likelihood,risk")
	cmd.Flags().BoolVar(&options.Reasons, "reasons", false, "add the risk, and the reasons for it in words")
	addModelFlags(cmd, &options.Models, "tagger")
	describeScoringFlags(cmd)

	return does(cmd, func(args []string, display *progress.Display) (result, error) {
		options.Source, options.Translation, options.Scores = args[0], args[1], scores.String()
		return lines.Score(cmd.Context(), options, display)
	})
}
