package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"xinfotabs/internal/build/export"
	"xinfotabs/internal/progress"
	"xinfotabs/internal/textfile"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export DIR (--format FORMAT | --setting SETTING) --out PATH",
		Short: "Write a built dataset in another format",
		Long: `Write a built dataset in another format, with its corrections applied.

  jsonl, csv, xlsx  the rows of the Parquet files, as PATH/<lang>/<split>.<format>
  tmx               a translation memory for each language
  hub               a folder to publish on Hugging Face: Parquet and a card
  input             PATH/<lang>/ in the layout that the dataset was read in

A layout's name, such as xinfotabs, gives PATH/<lang>/ in that layout. If PATH ends in .jsonl,
.csv, .xlsx or .tmx, that one file holds every language.`,
		Example: `  xinfotabs export out --format xinfotabs --out safe --to de,fr --max-risk 0.7
  xinfotabs export out --format hub --out publish --licence cc-by-4.0
  xinfotabs export out --setting source-then-all --out experiment`,
	}
	takes(cmd, "DIR")
	var options export.Options
	flags := cmd.Flags()
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "license", "licence", 1))
	})
	flags.Var(choice{&options.Format, export.Formats()}, "format", "`FORMAT` to write: "+strings.Join(export.Formats(), ", "))
	flags.Var(choice{&options.Setting, export.Settings()}, "setting", "write the files to train and test in a `SETTING`: "+strings.Join(export.Settings(), ", "))
	flags.StringVar(&options.Out, "out", "", "`PATH` to write")
	flags.Var(languageList(&options.To), "to", "`LANGS` to write besides the source's (default all)")
	addRiskFlag(cmd, &options.MaxRisk, "leave out the examples that are above this `RISK` in any of the languages")
	flags.StringVar(&options.Licence, "licence", "", "for hub: the source dataset's licence, as an `ID` such as cc-by-4.0")
	citation := flags.String("citation", "", "for hub: a `FILE` with the source dataset's citation")
	cmd.MarkFlagsOneRequired("format", "setting")
	require(cmd, "out")

	return does(cmd, func(args []string, display *progress.Display) (_ result, err error) {
		if options.Dir = args[0]; *citation != "" {
			if options.Citation, err = textfile.Read(*citation); err != nil {
				return nil, err
			}
		}
		summary, err := export.Run(cmd.Context(), options, display)
		if summary == nil {
			return nil, err
		}
		return despite(summary, err)
	})
}
