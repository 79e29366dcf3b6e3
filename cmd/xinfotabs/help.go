package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const (
	helpWidth = 100
	// headingKey is the annotation that has a flag's heading.
	headingKey = "heading"
)

// section adds flags that help lists under a heading of their own.
func section(cmd *cobra.Command, heading string, define func(*pflag.FlagSet)) {
	flags := pflag.NewFlagSet(heading, pflag.ContinueOnError)
	flags.SortFlags = false
	define(flags)
	flags.VisitAll(func(flag *pflag.Flag) { flag.Annotations = map[string][]string{headingKey: {heading}} })
	cmd.Flags().AddFlagSet(flags)
}

// printUsage is cobra's usage text, with the flags under headings and in the order that they were defined.
func printUsage(cmd *cobra.Command) error {
	var text strings.Builder
	fmt.Fprintf(&text, "Usage:\n  %s\n\nExamples:\n%s\n", usageLine(cmd), cmd.Example)
	for _, group := range append(slices.Clone(cmd.Groups()), &cobra.Group{Title: "Commands:"}) {
		title := group.Title
		if group.ID == "" && len(cmd.Groups()) > 0 {
			title = "Set up:"
		}
		heading := "\n" + title + "\n"
		for _, sub := range cmd.Commands() {
			if sub.GroupID == group.ID && !sub.Hidden {
				fmt.Fprintf(&text, "%s  %-11s %s\n", heading, sub.Name(), sub.Short)
				heading = ""
			}
		}
	}
	for _, flags := range sections(cmd) {
		fmt.Fprintf(&text, "\n%s:\n%s", flags.Name(), flags.FlagUsagesWrapped(helpWidth))
	}
	_, err := fmt.Fprint(cmd.OutOrStderr(), &text)
	return err
}

func usageLine(cmd *cobra.Command) string {
	if !cmd.HasParent() {
		return cmd.Name() + " COMMAND [flags]"
	}
	return cmd.UseLine()
}

func sections(cmd *cobra.Command) (all []*pflag.FlagSet) {
	cmd.Flags().SortFlags = false
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		heading := cmp.Or(strings.Join(flag.Annotations[headingKey], ""), "Flags")
		if flag.Annotations[cobra.FlagSetByCobraAnnotation] != nil {
			heading = "Output"
		}
		at := slices.IndexFunc(all, func(flags *pflag.FlagSet) bool { return flags.Name() == heading })
		if at < 0 {
			at, all = len(all), append(all, pflag.NewFlagSet(heading, pflag.ContinueOnError))
			all[at].SortFlags = false
		}
		all[at].AddFlag(flag)
	})
	return all
}

// helpCommand stands in for cobra's, which ends with status 0 when there is no such command.
func helpCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "help [COMMAND]",
		Short:   "Show a command's help",
		Example: "  xinfotabs help models pull",
		Args: func(cmd *cobra.Command, args []string) error {
			if _, rest, _ := cmd.Root().Find(args); len(rest) > 0 {
				return fmt.Errorf("unknown command %q", strings.Join(args, " "))
			}
			return nil
		},
		ValidArgsFunction: func(cmd *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
			parent, _, _ := cmd.Root().Find(args)
			for _, sub := range parent.Commands() {
				if sub.IsAvailableCommand() {
					names = append(names, cobra.CompletionWithDesc(sub.Name(), sub.Short))
				}
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, _, _ := cmd.Root().Find(args)
			topic.InitDefaultHelpFlag()
			return topic.Help()
		},
	}
}
