package main

import (
	"maps"
	"slices"

	"github.com/spf13/cobra"
)

func completionCommand() *cobra.Command {
	shells := map[string]func(cmd *cobra.Command) error{
		"bash":       func(cmd *cobra.Command) error { return cmd.Root().GenBashCompletionV2(cmd.OutOrStdout(), true) },
		"zsh":        func(cmd *cobra.Command) error { return cmd.Root().GenZshCompletion(cmd.OutOrStdout()) },
		"fish":       func(cmd *cobra.Command) error { return cmd.Root().GenFishCompletion(cmd.OutOrStdout(), true) },
		"powershell": func(cmd *cobra.Command) error { return cmd.Root().GenPowerShellCompletionWithDesc(cmd.OutOrStdout()) },
	}
	names := slices.Sorted(maps.Keys(shells))
	cmd := &cobra.Command{
		Use:   "completion bash|zsh|fish|powershell",
		Short: "Print a script that completes commands, flags and values in your shell",
		Long: `Print a script that completes commands, flags and their values. Put your shell's line below in
its start-up file. Bash needs the bash-completion package, and zsh needs compinit.`,
		Example: `  source <(xinfotabs completion bash)
  source <(xinfotabs completion zsh)
  xinfotabs completion fish | source
  xinfotabs completion powershell | Out-String | Invoke-Expression`,
		ValidArgs: names,
		RunE:      func(cmd *cobra.Command, args []string) error { return shells[args[0]](cmd) },
	}
	takes(cmd, "SHELL")
	cmd.Args, cmd.ValidArgsFunction = cobra.MatchAll(cmd.Args, cobra.OnlyValidArgs), nil
	return cmd
}
