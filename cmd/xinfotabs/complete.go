package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"xinfotabs/internal/dataset/own"
	"xinfotabs/internal/inventory"
	"xinfotabs/langs"
	"xinfotabs/quality"
	"xinfotabs/translate/server"
)

// completeFlags has each flag completed by its choices, or else by the placeholder that its help shows.
func completeFlags(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		placeholder, _ := pflag.UnquoteUsage(flag)
		complete := completer(placeholder)
		switch value := flag.Value.(type) {
		case choice:
			complete = oneOf(value.names...)
		case *list[string]:
			complete = several(oneOf(value.names...))
		}
		if placeholder != "" {
			cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag.Name, complete))
		}
	})
}

func completer(placeholder string) cobra.CompletionFunc {
	switch placeholder {
	case "DATASET", "FILE", "PATH", "SOURCE", "TRANSLATION":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	case "DIR", "TRANSLATED_DIR":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case "LANG":
		return completeLanguage
	case "LANGS":
		return several(completeLanguage)
	case "SPLITS":
		return several(oneOf("train", "dev", "test", "test_alpha1", "test_alpha2", "test_alpha3"))
	case "MODEL", "[LANG=]MODEL":
		return completeModel
	case "SCORE=MODEL":
		return keyed(slices.DeleteFunc(quality.Names(), func(name string) bool { return name == quality.Likelihood }), completeModel)
	case "[LANG=]KIND=URL":
		return keyed(server.Kinds(), cobra.NoFileCompletions)
	case "ROLE=NAME":
		return keyed(own.Roles(), cobra.NoFileCompletions)
	}
	return cobra.NoFileCompletions
}

func oneOf(names ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveNoFileComp
	}
}

// several completes the last of some values with commas between them, and offers none twice.
func several(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) (all []cobra.Completion, _ cobra.ShellCompDirective) {
		start := strings.LastIndex(typed, ",") + 1
		offers, directive := complete(cmd, args, typed[start:])
		for _, offer := range offers {
			if name, _, _ := strings.Cut(offer, "\t"); !slices.Contains(strings.Split(typed[:start], ","), name) {
				all = append(all, typed[:start]+offer)
			}
		}
		return all, directive
	}
}

// keyed completes the key of a KEY=VALUE, and then its value.
func keyed(keys []string, value cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if strings.Contains(typed, "=") {
			return value(cmd, args, typed)
		}
		offers, directive := oneOf(keys...)(cmd, args, typed)
		for i := range offers {
			offers[i] += "="
		}
		return offers, directive | cobra.ShellCompDirectiveNoSpace
	}
}

func completeLanguage(_ *cobra.Command, _ []string, typed string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, language := range langs.All() {
		if strings.HasPrefix(language.String(), typed) {
			offers = append(offers, cobra.CompletionWithDesc(language.String(), language.Name()))
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}

// completeModel offers the cached models, after any KEY=. If none fits, the shell offers its files.
func completeModel(_ *cobra.Command, _ []string, typed string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
	key := typed[:strings.Index(typed, "=")+1]
	cache, _ := inventory.List() // A cache that cannot be read has nothing to offer.
	for _, model := range cache.Models {
		if strings.HasPrefix(key+model.Name, typed) {
			offers = append(offers, key+model.Name)
		}
	}
	return offers, cobra.ShellCompDirectiveDefault
}
