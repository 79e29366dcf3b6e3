package doctest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (project Project) checkCall(args []string) error {
	switch args = installed(args); {
	case args[0] == "xinfotabs":
		return project.checkOwn(args[1:])
	case args[0] == "make":
		return project.checkTargets(args[1:])
	case isGoTest(args):
		return project.checkTests(args[2:])
	case args[0] == "python" && len(args) > 1 && strings.HasPrefix(args[1], "scripts/"):
		return project.checkScript(args[1], args[2:])
	}
	return nil
}

// installed names the program in a command that would build it from the checkout first.
func installed(args []string) []string {
	if len(args) > 2 && slices.Equal(args[:3], []string{"go", "run", "./cmd/xinfotabs"}) {
		return append([]string{"xinfotabs"}, args[3:]...)
	}
	return args
}

func isGoTest(args []string) bool { return len(args) > 2 && args[0] == "go" && args[1] == "test" }

func (project Project) checkOwn(args []string) error {
	cmd, rest, err := project.root().Find(args)
	if err != nil {
		return err
	}
	cmd.InitDefaultHelpFlag()
	set := func(flag *pflag.Flag, value string) error {
		if err := cmd.Flags().Set(flag.Name, value); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil // The page makes its files only when it is followed.
	}
	if err := cmd.Flags().ParseAll(rest, set); err != nil || cmd.Flags().Changed("help") || cmd.Flags().Changed("version") {
		return err
	}
	return errors.Join(cmd.ValidateArgs(cmd.Flags().Args()), cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
}

func (project Project) root() *cobra.Command {
	root := project.NewRoot()
	root.InitDefaultHelpCmd()
	root.InitDefaultHelpFlag()
	root.InitDefaultVersionFlag()
	return root
}

func (project Project) checkTargets(args []string) error {
	makefile := project.read("Makefile")
	for _, arg := range args {
		rule := regexp.MustCompile(`(?m)^([\w-]+ )*` + regexp.QuoteMeta(arg) + `( [\w-]+)*:`)
		if !strings.Contains(arg, "=") && !rule.MatchString(makefile) {
			return fmt.Errorf("the Makefile has no target %s", arg)
		}
	}
	return nil
}

// checkTests wants a package, and a function in it for each pattern but those that mean none.
func (project Project) checkTests(args []string) error {
	var code string
	for _, arg := range args {
		if strings.HasPrefix(arg, "./") {
			code += project.read(arg + "/*_test.go")
		}
	}
	if code == "" && !slices.Contains(args, "./...") {
		return errors.New("no package that it names has tests")
	}
	for flag, kind := range map[string]string{"-run": "Test", "-bench": "Benchmark"} {
		at := slices.Index(args, flag) + 1
		if at == 0 || at == len(args) || slices.Contains([]string{"NONE", "-", "^$", "."}, args[at]) {
			continue
		}
		name, _, _ := strings.Cut(args[at], "/")
		if found, err := regexp.MatchString(`func `+kind+`\w*(`+name+`)`, code); err != nil || !found {
			return errors.Join(err, fmt.Errorf("%s %s matches nothing", flag, args[at]))
		}
	}
	return nil
}

func (project Project) checkScript(path string, args []string) error {
	code := project.read(path)
	if code == "" {
		return fmt.Errorf("there is no %s", path)
	}
	for _, arg := range args {
		if flagName.MatchString(arg) && !strings.Contains(code, `"`+arg+`"`) {
			return fmt.Errorf("%s has no flag %s", path, arg)
		}
	}
	return nil
}

// read joins the repository's files that match a pattern.
func (project Project) read(pattern string) (all string) {
	paths, _ := filepath.Glob(filepath.Join(project.Dir, pattern))
	for _, path := range paths {
		content, _ := os.ReadFile(path)
		all += string(content)
	}
	return all
}
