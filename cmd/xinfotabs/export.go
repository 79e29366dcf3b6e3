package main

import (
	"errors"

	"github.com/spf13/cobra"

	"xinfotabs/internal/build/export"
)

func init() { commands = append(commands, newExportCommand) }

func newExportCommand() *cobra.Command {
	var format, out string
	cmd := &cobra.Command{
		Use:     "export DIR --format FORMAT --out PATH",
		Short:   "Write a built dataset in another format",
		Example: "  xinfotabs export out --format xinfotabs --out xinfotabs-de-fr",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return export.Run(cmd.Context(), args[0], format, out)
		},
	}
	cmd.Flags().StringVar(&format, "format", "", "xinfotabs: a folder for each language, with a JSON file a table and a TSV file a split")
	cmd.Flags().StringVar(&out, "out", "", "`PATH` to write")
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("format"), cmd.MarkFlagRequired("out")))
	return cmd
}
