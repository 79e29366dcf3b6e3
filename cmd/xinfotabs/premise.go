package main

import (
	"slices"

	"github.com/spf13/cobra"

	"xinfotabs/internal/build"
	"xinfotabs/internal/build/premises"
	"xinfotabs/internal/premise"
	"xinfotabs/internal/progress"
)

func premiseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "premise (DIR | DATASET --out DIR)",
		Short: "Write each example's table as text for a model",
		Long: `Write each example's table as text, into the premise column of every language in a built folder.
With --out, read a dataset and write a folder that has only its own language.

The folder keeps the form through later builds, corrections and exports. Without --form, --rows or
--definitions, the folder's form is brought up to date, or paragraphs are written.`,
		Example: `  xinfotabs premise out --form paragraph --rows 4
  xinfotabs premise infotabs --out english --rows 4 --definitions`,
	}
	takes(cmd, "DATASET")
	var options premises.Options
	var fresh build.Options
	form, flags := premise.Form{Name: premise.Paragraph}, cmd.Flags()
	flags.Var(choice{&form.Name, []string{premise.KeyValue, premise.Template, premise.Paragraph}}, "form", "`FORM` of a row: key-value, template or paragraph")
	flags.Var(positive(&form.Rows), "rows", "keep only this many rows, those that bear most on the hypothesis (default all)")
	flags.BoolVar(&form.Definitions, "definitions", false, "add each kept key's definition from WordNet")
	addWordNetFlag(cmd, &options.WordNet)
	flags.StringVar(&fresh.Out, "out", "", "`DIR` to write, if a dataset is given")
	addFromFlag(cmd, &fresh.From)
	flags.StringSliceVar(&fresh.Splits, "split", nil, "`SPLITS` of the dataset to take (default all)")
	addInputFlags(cmd, &fresh.Input)
	addModelFlags(cmd, &options.Models, "back-model", "tagger", "preset")
	cmd.Flag("scorer").Usage = "embedder that chooses rows and senses, as `SCORE=MODEL` with multilingual for SCORE"

	return does(cmd, func(args []string, display *progress.Display) (result, error) {
		if form.Name == premise.KeyValue {
			form.Name = ""
		}
		if slices.ContainsFunc([]string{"form", "rows", "definitions"}, flags.Changed) {
			options.Form = &form
		}
		if fresh.Dataset, options.Dir = args[0], args[0]; fresh.Out != "" {
			return build.Premises(cmd.Context(), fresh, options, display)
		}
		const why = "is for a dataset, which needs --out DIR; a built folder gets one form in all its splits"
		if err := refuse(cmd, why, "from", "split", "layout", "column", "translate-columns", "keep-columns"); err != nil {
			return nil, err
		}
		return premises.Run(cmd.Context(), options, display)
	})
}
