package main

import (
	"slices"

	"github.com/spf13/cobra"

	"xinfotabs/internal/inventory"
	"xinfotabs/internal/misuse"
	"xinfotabs/internal/progress"
)

func modelsCommand() *cobra.Command {
	cmd := listing(&cobra.Command{
		Use:   "models [COMMAND]",
		Short: "List, pull and remove cached models",
		Example: `  xinfotabs models
  xinfotabs models pull --to de,fr`,
	})
	list := listing(&cobra.Command{Use: "list", Aliases: []string{"ls"}, Short: "List cached models", Example: "  xinfotabs models list --json"})
	cmd.AddCommand(list, pullCommand(), removeCommand())
	return cmd
}

func listing(cmd *cobra.Command) *cobra.Command {
	takes(cmd)
	return does(cmd, func([]string, *progress.Display) (result, error) { return inventory.List() })
}

func pullCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pull [MODEL...] [--to LANGS]",
		Short: "Download models by name, or all that a build into some languages needs",
		Example: `  xinfotabs models pull google-t5/t5-small
  xinfotabs models pull --to de,fr`,
	}
	takes(cmd, "[MODEL...]")
	var options inventory.PullOptions
	addToFlag(cmd, &options.To)
	addFromFlag(cmd, &options.From)
	scores := addScoresFlag(cmd, "`SCORES` that the build will compute: all, none, or some of paraphrase,multilingual,bertscore,likelihood")
	addModelFlags(cmd, &options.Models, slices.Concat(searchFlags, serverFlags)...)

	return does(cmd, func(args []string, display *progress.Display) (_ result, err error) {
		if options.Names = args; len(options.To) == 0 {
			err = refuse(cmd, "describes a build: add --to, or name the models to pull as arguments",
				"from", "scores", "model", "backend", "back-model", "scorer", "tagger", "preset", "config", "repin", "precision")
			if err == nil && len(args) == 0 {
				err = misuse.Errorf("name a model to pull, or give languages with --to")
			}
		} else {
			options.Scores, err = scores.names()
		}
		if err != nil {
			return nil, err
		}
		return inventory.Pull(cmd.Context(), options, display)
	})
}

func removeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "remove MODEL...",
		Aliases: []string{"rm"},
		Short:   "Remove models from the cache",
		Long: `Remove models from the cache, which Python's Hugging Face client shares. Of a folder, only the
packed copy of its weights is removed.`,
		Example: "  xinfotabs models remove google-t5/t5-base",
	}
	takes(cmd, "MODEL...")
	return does(cmd, func(args []string, _ *progress.Display) (result, error) { return despite(inventory.Remove(args)) })
}
