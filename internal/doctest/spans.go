package doctest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

var flagName = regexp.MustCompile(`^--[a-z][a-z-]*$`)

// checkSpan checks the code in a sentence, which is seldom a whole command. Its flags must
// belong to the command that it starts with or, if it starts with a flag, to any command or script.
func (project Project) checkSpan(words []string) error {
	if len(words) == 0 {
		return nil
	}
	if words[0] == "make" || isGoTest(words) {
		return project.checkCall(words)
	}
	root := project.root()
	cmd, _, _ := root.Find(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == root.Name() }))
	switch {
	case cmd != root:
	case words[0] == root.Name() && len(words) > 1 && commandName.MatchString(words[1]):
		return fmt.Errorf("there is no command %s", words[1])
	case words[0] != root.Name() && !flagName.MatchString(words[0]):
		return nil
	}
	for _, word := range words {
		if flagName.MatchString(word) && !hasFlag(cmd, word[2:]) && (cmd != root || !project.scriptsHave(word)) {
			return fmt.Errorf("unknown flag %s", word)
		}
	}
	return nil
}

var commandName = regexp.MustCompile(`^[a-z]+$`)

func hasFlag(cmd *cobra.Command, name string) bool {
	cmd.InitDefaultHelpFlag()
	return cmd.Flag(name) != nil || slices.ContainsFunc(cmd.Commands(), func(sub *cobra.Command) bool { return hasFlag(sub, name) })
}

func (project Project) scriptsHave(flag string) bool {
	return strings.Contains(project.read("scripts/*.py")+project.read("scripts/*/*.py"), `"`+flag+`"`)
}
