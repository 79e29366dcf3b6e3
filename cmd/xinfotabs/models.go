package main

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"xinfotabs/internal/engine/hub"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
	"xinfotabs/quality"
)

func init() { commands = append(commands, modelsCommand) }

func modelsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "models", Short: "List, pull and remove cached models", Args: cobra.NoArgs, RunE: listModels}
	cmd.AddCommand(
		&cobra.Command{Use: "list", Aliases: []string{"ls"}, Short: "List cached models", Args: cobra.NoArgs, RunE: listModels},
		pullCommand(),
		&cobra.Command{
			Use:     "remove NAME...",
			Aliases: []string{"rm"},
			Short:   "Remove models from the cache",
			Long: "Remove models from the cache, which Python's Hugging Face client shares.\n" +
				"Of a folder, only the packed copy of its weights is removed.",
			Args: cobra.MinimumNArgs(1),
			RunE: removeModels,
		})
	return cmd
}

func listModels(cmd *cobra.Command, _ []string) error {
	models, err := hub.NewClient(hub.Options{}).List()
	if err != nil {
		return err
	}
	rows := [][]string{{"MODEL", "REVISION", "DOWNLOADED", "PACKED", "STATE"}}
	for _, m := range models {
		state := "ready"
		if !m.Complete {
			state = "incomplete"
		}
		rows = append(rows, []string{m.Name, fmt.Sprintf("%.10s", m.Revision), humanize.Bytes(uint64(m.Size)), humanize.Bytes(uint64(m.Packed)), state})
	}
	return printTable(cmd.OutOrStdout(), rows)
}

func removeModels(cmd *cobra.Command, names []string) error {
	for _, name := range names {
		freed, err := hub.NewClient(hub.Options{}).Remove(name)
		if err != nil {
			return err
		}
		cmd.PrintErrf("removed %s, freeing %s\n", name, humanize.Bytes(uint64(freed)))
	}
	return nil
}

func pullCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "pull [NAME...] [--to LANG,...]",
		Short:   "Download models by name, or all that a build into some languages needs",
		Example: "  xinfotabs models pull google-t5/t5-small\n  xinfotabs models pull --to de,fr",
	}
	options := addModelFlags(cmd)
	tags := cmd.Flags().StringSlice("to", nil, "target languages, such as de,fr")
	var from langs.Language
	cmd.Flags().TextVar(&from, "from", langs.English, "source `LANG`")

	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		to, err := parseLanguages(*tags)
		if err != nil {
			return err
		}
		if len(names)+len(to) == 0 {
			return errors.New("name a model to pull, or give languages with --to")
		}
		display := progress.New(cmd.ErrOrStderr())
		defer display.Close()
		for _, name := range names {
			model, err := lineup.Pull(cmd.Context(), name, display)
			if err != nil {
				return err
			}
			display.Printf("%s is in %s", model.Name, model.Dir)
		}
		if len(to) == 0 {
			return nil
		}
		needs := lineup.Needs{From: from, To: to, Translate: true, Entities: true, Scores: quality.Names()}
		models, err := lineup.Choose(cmd.Context(), *options, needs, display)
		if err != nil {
			return err
		}
		if err := models.Prepare(cmd.Context()); err != nil {
			return err
		}
		display.Printf("every model for %v is cached", to)
		return nil
	}
	return cmd
}
