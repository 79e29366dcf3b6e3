package doctest

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// A Project is what a page's commands are checked against.
type Project struct {
	// Dir is the top of the repository.
	Dir string
	// NewRoot gives a fresh tree of the program's commands.
	NewRoot func() *cobra.Command
}

// shownOnly are the languages of blocks that hold output, or a format.
var shownOnly = []string{"text", "json", "go"}

// Check finds the faults that show without running anything, in every block and in the sentences.
func (project Project) Check(page *Page) error {
	var faults []error
	for _, b := range page.blocks {
		faults = append(faults, page.fault(b, project.checkBlock(b)))
	}
	for _, span := range page.spans {
		if err := project.checkSpan(strings.Fields(span)); err != nil {
			faults = append(faults, fmt.Errorf("%s, `%s`: %w", page.Path, span, err))
		}
	}
	return errors.Join(faults...)
}

var commandLine = regexp.MustCompile(`(?m)(^|[$|] )xinfotabs [a-z]+\b.* --`)

func (project Project) checkBlock(b block) error {
	switch {
	case b.saveAs != "" || b.language == "python":
		return nil
	case slices.Contains(shownOnly, b.language) && commandLine.MatchString(b.code):
		return errors.New("it holds a command, so mark it as sh")
	case slices.Contains(shownOnly, b.language):
		return nil
	case b.language != "sh":
		return fmt.Errorf("its language is %q: mark it as sh, python or one of %s, or tell the reader to save it", b.language, shownOnly)
	}
	calls, err := b.calls()
	for _, args := range calls {
		if fault := project.checkCall(args); fault != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", strings.Join(args, " "), fault))
		}
	}
	return err
}

func (b block) script() (*syntax.File, error) {
	return syntax.NewParser().Parse(strings.NewReader(b.code), "")
}

// calls gives the words of each command in a block of shell, as far as they are known without running it.
func (b block) calls() (calls [][]string, err error) {
	script, err := b.script()
	if err != nil {
		return nil, err
	}
	for node := range syntax.Preorder(script) {
		if call, ok := node.(*syntax.CallExpr); ok {
			if args, _ := expand.Fields(nil, call.Args...); len(args) > 0 {
				calls = append(calls, args)
			}
		}
	}
	return calls, nil
}
