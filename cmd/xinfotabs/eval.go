package main

import (
	"errors"

	"github.com/spf13/cobra"

	"xinfotabs/internal/build/eval"
	"xinfotabs/internal/misuse"
	"xinfotabs/internal/progress"
)

func evalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval DIR (--predictions FILE... | --model MODEL)",
		Short: "Judge a model's predictions in every language",
		Long: `Print accuracy by language, split, risk and category, with confusion matrices and the consistency
between languages. Predictions are JSON Lines or CSV with id, lang and prediction; files that cover
the same examples are runs with different seeds. --model makes them here, and goes on where a
stopped run ended.`,
		Example: `  xinfotabs eval out --predictions seed1.jsonl seed2.jsonl --out results.html
  xinfotabs eval out --model facebook/bart-large-mnli --to en --split dev --out predictions.jsonl`,
	}
	takes(cmd, "DIR", "[FILE...]")
	var options eval.Options
	flags := cmd.Flags()
	flags.StringArrayVar(&options.Predictions, "predictions", nil, "`FILE` of predictions; more may follow it")
	flags.StringVar(&options.Model, "model", "", "`MODEL` that predicts: the hub name or folder of a BERT, RoBERTa, XLM-R or BART classifier")
	definePrecisionFlag(flags, &options.Precision)
	flags.StringSliceVar(&options.Labels, "labels", nil, "the dataset's `LABELS` for classes 0, 1 and so on, such as E,N,C (default by their names)")
	flags.Var(languageList(&options.To), "to", "`LANGS` to judge, such as en,de (default all)")
	flags.StringSliceVar(&options.Splits, "split", nil, "`SPLITS` to judge (default all that were predicted; with --model, all but train)")
	flags.StringSliceVar(&options.By, "by", nil, "further `COLUMNS` to give accuracy by")
	outputs := flags.StringArray("out", nil, "`FILE` to write: .json for the figures, .html for a page with plots, .jsonl or .csv for the model's predictions")
	cmd.MarkFlagsOneRequired("predictions", "model")

	return does(cmd, func(args []string, display *progress.Display) (result, error) {
		if flags.Changed("predictions") {
			if err := refuse(cmd, "is for making predictions, and --predictions reads them: leave one out", "model", "precision"); err != nil {
				return nil, err
			}
		} else if len(args) > 1 {
			return nil, misuse.Errorf("%q is one argument too many: with --model, give only the folder", args[1])
		}
		options.Dir, options.Predictions = args[0], append(options.Predictions, args[1:]...)
		for _, path := range *outputs {
			if err := options.CheckOutput(path); err != nil {
				return nil, err
			}
		}
		results, err := eval.Run(cmd.Context(), options, display)
		if err != nil {
			return nil, err
		}
		for _, path := range *outputs {
			err = errors.Join(err, results.Write(path))
		}
		return despite(results, err)
	})
}
