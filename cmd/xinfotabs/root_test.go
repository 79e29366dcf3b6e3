package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// forEachCommand runs a test on the whole tree.
func forEachCommand(t *testing.T, test func(*testing.T, *cobra.Command)) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		t.Run(cmd.CommandPath(), func(t *testing.T) { test(t, cmd) })
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	root := newRoot()
	root.InitDefaultHelpCmd()
	visit(root)
}

func TestEveryHelpFitsAndHasAnExample(t *testing.T) {
	forEachCommand(t, func(t *testing.T, cmd *cobra.Command) {
		var help strings.Builder
		cmd.SetOut(&help)
		if err := cmd.Help(); err != nil || !strings.Contains(cmd.Example, cmd.CommandPath()) || !strings.Contains(help.String(), "Examples:\n"+cmd.Example) {
			t.Errorf("no example (%v) in\n%s", err, &help)
		}
		if cmd.Short == "" || !unicode.IsUpper(rune(cmd.Short[0])) || strings.HasSuffix(cmd.Short, ".") {
			t.Errorf("the summary is %q", cmd.Short)
		}
		for line := range strings.Lines(help.String()) {
			if len(strings.TrimRight(line, "\n")) > helpWidth || strings.Contains(line, "[])") {
				t.Errorf("too wide, or with an empty default: %s", line)
			}
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if !strings.Contains(help.String(), "--"+flag.Name+" ") {
				t.Errorf("--%s is taken but not shown", flag.Name)
			}
		})
	})
}

func TestEveryExampleParses(t *testing.T) {
	// A call ends at a pipe, a redirection or a bracket.
	call := regexp.MustCompile(`xinfotabs ([^|<>)\n]+)`)
	forEachCommand(t, func(t *testing.T, cmd *cobra.Command) {
		for _, match := range call.FindAllStringSubmatch(cmd.Example, -1) {
			root := newRoot()
			root.InitDefaultHelpCmd()
			called, args, err := root.Find(strings.Fields(match[1]))
			if err == nil {
				err = called.ParseFlags(args)
			}
			if err == nil {
				err = called.ValidateArgs(called.Flags().Args())
			}
			if err == nil {
				err = checkLine(called, called.Flags().Args())
			}
			if err != nil {
				t.Errorf("%s: %v", match[0], err)
			}
		}
	})
}

func TestEveryCommandThatWorksIsGroupedAndHasTheOutputFlags(t *testing.T) {
	forEachCommand(t, func(t *testing.T, cmd *cobra.Command) {
		works := !slices.Contains([]string{"help", "completion"}, cmd.Name())
		if (cmd.Flag("json") != nil) != works || (cmd.Flag("quiet") != nil) != works {
			t.Error("--json and --quiet are for the commands that work, and for all of them")
		}
		if cmd.HasParent() && cmd.Args == nil || works && cmd.Parent() == cmd.Root() && cmd.GroupID == "" {
			t.Error("it takes any arguments, or is in no group")
		}
		if cmd.Flag("backend") != nil && cmd.Flag("config") == nil || cmd.Flag("layout") != nil && cmd.Flag("column") == nil {
			t.Error("it has a part of a set of flags")
		}
	})
}

func TestFlagsAreAlikeEverywhere(t *testing.T) {
	placeholders := map[string][]string{
		"out": {"DIR", "FILE", "PATH"}, "to": {"LANG", "LANGS"}, "from": {"LANG", "LANGS"}, "model": {"MODEL", "[LANG=]MODEL"},
	}
	name := regexp.MustCompile(`^[a-z]+(-[a-z]+)*$`)
	forEachCommand(t, func(t *testing.T, cmd *cobra.Command) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			placeholder, usage := pflag.UnquoteUsage(flag)
			if placeholders[flag.Name] == nil {
				placeholders[flag.Name] = []string{placeholder}
			}
			_, completes := cmd.GetFlagCompletionFunc(flag.Name)
			switch {
			case !name.MatchString(flag.Name) || flag.Shorthand != "" && flag.Name != "quiet" && flag.Name != "version":
				t.Errorf("--%s has an odd name, or a shorthand", flag.Name)
			case placeholder != strings.ToUpper(placeholder) || !slices.Contains(placeholders[flag.Name], placeholder):
				t.Errorf("--%s takes %s here, and %s elsewhere", flag.Name, placeholder, placeholders[flag.Name])
			case usage == "" || strings.HasSuffix(usage, ".") || strings.Contains(usage, "default:"):
				t.Errorf("--%s is described as %q", flag.Name, usage)
			case flag.Name == "seed" && (flag.DefValue != "1" || flag.Value.Type() != "uint64"):
				t.Errorf("--seed is a %s with the default %s", flag.Value.Type(), flag.DefValue)
			case placeholder != "" && !completes:
				t.Errorf("--%s has no completion", flag.Name)
			}
		})
	})
}

func TestNoFlagTakesAnEmptyValue(t *testing.T) {
	forEachCommand(t, func(t *testing.T, cmd *cobra.Command) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			fresh, _, _ := newRoot().Find(strings.Fields(cmd.CommandPath())[1:])
			if slices.Contains(clearable, flag.Name) || fresh.ParseFlags([]string{"--" + flag.Name + "="}) != nil {
				return
			}
			if err := checkLine(fresh, nil); err == nil || !strings.Contains(err.Error(), "--"+flag.Name+" cannot be empty") {
				t.Errorf("an empty --%s gives %v", flag.Name, err)
			}
		})
	})
}

// BenchmarkRoot is the part of --help and of each completion that grows with the commands.
func BenchmarkRoot(b *testing.B) {
	for b.Loop() {
		newRoot()
	}
}
