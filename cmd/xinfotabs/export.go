package main

import (
	"errors"

	"github.com/spf13/cobra"

	"xinfotabs/internal/build/export"
)

func init() { commands = append(commands, newExportCommand) }

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "export DIR --format FORMAT --out PATH",
		Short:   "Write a built dataset in another format",
		Example: "  xinfotabs export out --format xinfotabs --out safe --to de,fr --max-risk 0.7",
		Args:    cobra.ExactArgs(1),
	}
	var options export.Options
	cmd.Flags().StringVar(&options.Format, "format", "", "xinfotabs: a folder for each language, with a JSON file a table and a TSV file a split")
	cmd.Flags().StringVar(&options.Out, "out", "", "`PATH` to write")
	to := cmd.Flags().StringSlice("to", nil, "`LANGS` to write besides the source's (default all)")
	addRiskFlag(cmd, &options.MaxRisk, "leave out the examples that are above this `RISK` in any of the languages")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if options.To, err = parseLanguages(*to); err != nil {
			return err
		}
		options.Dir = args[0]
		return export.Run(cmd.Context(), options, cmd.OutOrStdout())
	}
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("format"), cmd.MarkFlagRequired("out")))
	return cmd
}
