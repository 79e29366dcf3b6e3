package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"xinfotabs/internal/misuse"
)

// takes sets a command's arguments by their placeholders. The last may be repeated if it ends in
// "...", and left out if it is in brackets.
func takes(cmd *cobra.Command, placeholders ...string) {
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if cmd.HasSubCommands() {
			return cobra.NoArgs(cmd, args)
		}
		if len(args) < len(placeholders) && !strings.HasPrefix(placeholders[len(args)], "[") {
			return fmt.Errorf("%s is missing: the usage is %s", strings.TrimSuffix(placeholders[len(args)], "..."), cmd.UseLine())
		}
		if len(args) > 0 && placeholderAt(placeholders, len(args)-1) == "" {
			return fmt.Errorf("%q is one argument too many: the usage is %s", args[len(placeholders)], cmd.UseLine())
		}
		return nil
	}
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return completer(placeholderAt(placeholders, len(args)))(cmd, args, typed)
	}
}

// placeholderAt names the nth argument, or gives "" if there is none.
func placeholderAt(placeholders []string, n int) string {
	for i, placeholder := range placeholders {
		if i == n || strings.Contains(placeholder, "...") {
			return strings.Trim(placeholder, "[.]")
		}
	}
	return ""
}

func require(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		cobra.CheckErr(cmd.MarkFlagRequired(name))
	}
}

// checkLine finds what parsing lets through. An empty value is mostly an unset variable in a
// script, and must not pass for a flag that was left out.
func checkLine(cmd *cobra.Command, args []string) (err error) {
	if cmd.Name() == cobra.ShellCompRequestCmd {
		return nil
	}
	if slices.Contains(args, "") {
		return errors.New("an argument is empty: give a value, or leave it out")
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if isEmpty(flag.Value) && !slices.Contains(clearable, flag.Name) {
			err = fmt.Errorf("--%s cannot be empty: give a value", flag.Name)
		}
	})
	if missing := cmp.Or(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()); err == nil && missing != nil {
		return fmt.Errorf("%w: the usage is %s", missing, cmd.UseLine())
	}
	return err
}

// isEmpty is for pflag's own types. The others refuse an empty value as they parse it.
func isEmpty(value pflag.Value) bool {
	if list, ok := value.(pflag.SliceValue); ok {
		return strings.Join(list.GetSlice(), "") == ""
	}
	return value.Type() == "string" && value.String() == ""
}

// refuse is for flags that would do nothing in this run. why follows the name of the first that was given.
func refuse(cmd *cobra.Command, why string, names ...string) error {
	if at := slices.IndexFunc(names, cmd.Flags().Changed); at >= 0 {
		return misuse.Errorf("--%s %s", names[at], why)
	}
	return nil
}
