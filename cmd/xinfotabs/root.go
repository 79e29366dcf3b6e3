package main

import (
	"github.com/spf13/cobra"

	"xinfotabs/internal/misuse"
)

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "xinfotabs",
		Short: "Translate table datasets into other languages, so that their labels still hold",
		Example: `  xinfotabs build infotabs --split dev --to de,fr --out out
  xinfotabs audit out
  xinfotabs export out --format hub --out publish`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	cobra.EnableCommandSorting = false
	group("Make a dataset", buildCommand(), importCommand(), auditCommand(), reportCommand(), exportCommand())
	group("Choose models", langsCommand(), compareCommand(), modelsCommand())
	group("Work on lines of text", translateCommand(), scoreCommand())
	group("Train and evaluate", premiseCommand(), evalCommand())
	group("Make new data", perturbCommand(), augmentCommand(), fewshotCommand())
	group("Serve other programs and machines", serveCommand(), workerCommand())
	showVersion := root.Flags().BoolP("version", "v", false, "print the version")
	addOutputFlags(root)
	root.RunE = func(cmd *cobra.Command, _ []string) error {
		if *showVersion {
			return printerOf(cmd).print(release{version()}, nil)
		}
		if printerOf(cmd).json {
			return misuse.Errorf("COMMAND is missing: give one, such as build")
		}
		return cmd.Help()
	}
	finish(root)

	root.AddCommand(completionCommand())
	root.SetHelpCommand(helpCommand())
	root.SetUsageFunc(printUsage)
	return root
}

// finish gives the commands under a parent what they all share.
func finish(parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		cmd.Flags().SortFlags = false
		addOutputFlags(cmd)
		completeFlags(cmd)
		finish(cmd)
	}
}
