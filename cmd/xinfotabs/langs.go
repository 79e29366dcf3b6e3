package main

import (
	"slices"

	"github.com/spf13/cobra"

	"xinfotabs/internal/inventory"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/misuse"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
)

func langsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "langs [LANG...]",
		Short: "Show the models that each language would use",
		Long: `Show the models that each language would use, without asking the hub. For languages that are
named, also show the models to fall back on. Models that the hub refused in the last day are
left out.`,
		Example: `  xinfotabs langs
  xinfotabs langs --preset paper hi ko`,
	}
	takes(cmd, "[LANG...]")
	var from langs.Language
	var options lineup.Options
	addFromFlag(cmd, &from)
	addModelFlags(cmd, &options, slices.Concat([]string{"scorer", "tagger", "precision"}, searchFlags, serverFlags)...)
	presetOfTranslators(cmd, &options)

	return does(cmd, func(args []string, _ *progress.Display) (result, error) {
		var to []langs.Language
		named := languageList(&to)
		for _, arg := range args {
			if err := named.Set(arg); err != nil {
				return nil, misuse.Mark(err)
			}
		}
		return inventory.Languages(options, from, to)
	})
}
