package main

import (
	"math"
	"slices"

	"github.com/spf13/cobra"

	"xinfotabs/internal/fewshot"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
)

func fewshotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fewshot DATASET --out FILE",
		Short: "Turn tables into few-shot tasks",
		Long: `Turn tables into few-shot tasks, in which one column is predicted from the others. DATASET is a
folder or an archive of Web Data Commons tables, or any dataset that build reads.`,
		Example: `  xinfotabs fewshot 00.tar.gz --out tasks.jsonl
  xinfotabs fewshot tables --out tasks.jsonl --lang de,fr`,
	}
	takes(cmd, "DATASET")
	options, flags := fewshot.Options{Limits: fewshot.Published(), Languages: []langs.Language{langs.English}}, cmd.Flags()
	out := flags.String("out", "", "JSON Lines `FILE` to write")
	flags.Var(&list[langs.Language]{values: &options.Languages, parse: languageOrAny}, "lang", "`LANGS` to keep, or any")
	flags.Var(positive(&options.MinRows), "min-rows", "fewest distinct rows of a table, and of a task")
	flags.Var(positive(&options.MinClasses), "min-classes", "fewest distinct outputs of a task")
	flags.Var((*share)(&options.MaxForeign), "max-foreign", "most of the text that may be numbers, signs or another language")
	flags.Var((*share)(&options.MinBalance), "min-balance", "least normalised entropy of a task's outputs")
	flags.Var(count{&options.MaxPerDomain, 0, math.MaxInt}, "max-per-domain", "most tasks from one web domain, or 0 for no limit")
	require(cmd, "out")
	addReadFlags(cmd, &options.Read)

	return does(cmd, func(args []string, display *progress.Display) (result, error) {
		if options.Path = args[0]; slices.Contains(options.Languages, langs.Language{}) {
			options.Languages = nil
		}
		return fewshot.WriteFile(cmd.Context(), options, *out, display)
	})
}

// languageOrAny gives the zero Language for any.
func languageOrAny(text string) (langs.Language, error) {
	if _, err := choose(text, []string{"any"}); err == nil {
		return langs.Language{}, nil
	}
	return langs.Parse(text)
}
