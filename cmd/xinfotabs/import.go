package main

import (
	"errors"

	"github.com/spf13/cobra"

	"xinfotabs/internal/build"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
)

func init() { commands = append(commands, importCommand) }

func importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import SOURCE_DIR TRANSLATED_DIR... --out DIR",
		Short: "Align, check and score translations that were made elsewhere",
		Long: "Align, check and score translations that were made elsewhere, into an ordinary output folder.\n" +
			"Each translation is a folder that is named by its language. A later build redoes only what is flagged.",
		Example: "  xinfotabs import xinfotabs/en xinfotabs/de xinfotabs/hi --out out",
		Args:    cobra.MinimumNArgs(2),
	}
	var options build.Options
	cmd.Flags().TextVar(&options.From, "from", langs.English, "the source's `LANG`")
	cmd.Flags().StringVar(&options.Out, "out", "", "output `DIR`: a new folder, or one that an earlier run wrote")
	scores := cmd.Flags().String("scores", "all", "all that have a model, none, or a `LIST` from paraphrase,multilingual,bertscore,likelihood")
	cobra.CheckErr(cmd.MarkFlagRequired("out"))
	models := addModelFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		options.Dataset, options.Models, options.OptionalScores = args[0], *models, *scores == "all"
		if options.Out == "" {
			return errors.New("--out is empty: give a folder")
		}
		if options.Scores, err = lineup.ParseScores(*scores); err != nil {
			return err
		}
		display := progress.New(cmd.ErrOrStderr())
		defer display.Close()
		summary, err := build.Import(cmd.Context(), options, args[1:], display)
		if err != nil {
			return err
		}
		display.Close()
		return summary.Print(cmd.OutOrStdout())
	}
	return cmd
}
