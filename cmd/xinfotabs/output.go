package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"xinfotabs/internal/progress"
)

// jsonVersion changes when a name in the JSON goes, or changes its meaning.
const jsonVersion = 1

// A result prints itself for people, and is marshalled as it is for --json.
type result interface{ Print(io.Writer) error }

// A stream is a result whose JSON is a line for each record.
type stream interface{ Records() iter.Seq[any] }

func addOutputFlags(cmd *cobra.Command) {
	section(cmd, "Output", func(flags *pflag.FlagSet) {
		flags.Bool("json", false, "print the result, or the error, as JSON")
		flags.BoolP("quiet", "q", false, "print no progress or warnings")
	})
}

// An action is a command's work. It gives no result if it has printed all as it went.
type action func(args []string, display *progress.Display) (result, error)

// does makes a command run an action, show its progress and print its result.
func does(cmd *cobra.Command, work action) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var display *progress.Display
		if quiet, _ := cmd.Flags().GetBool("quiet"); !quiet {
			display = progress.New(cmd.ErrOrStderr())
		}
		done, err := work(args, display)
		if display.Close(); err != nil || done == nil {
			return err
		}
		return printerOf(cmd).print(done, nil)
	}
	return cmd
}

// withResult is a failure that leaves a result worth printing.
type withResult struct {
	error
	result result
}

func (w withResult) Unwrap() error { return w.error }

// despite has an action's result printed even if there is an error.
func despite(done result, err error) (result, error) {
	if err != nil {
		return nil, withResult{err, done}
	}
	return done, nil
}

// A printer writes all that goes to standard output.
type printer struct {
	out     io.Writer
	command string
	json    bool
}

func printerOf(cmd *cobra.Command) printer {
	asJSON, _ := cmd.Flags().GetBool("json")
	return printer{cmd.OutOrStdout(), strings.Join(strings.Fields(cmd.CommandPath())[1:], " "), asJSON}
}

// An envelope is one line of --json.
type envelope struct {
	Version int      `json:"format_version"`
	Command string   `json:"command"`
	Result  any      `json:"result,omitempty"`
	Error   *failure `json:"error,omitempty"`
}

// print takes a result, a failure or both. Only JSON has the failure, as people read it on standard error.
func (p printer) print(done result, fault *failure) error {
	buffer := bufio.NewWriter(p.out)
	if !p.json {
		if done == nil {
			return nil
		}
		return cmp.Or(done.Print(buffer), buffer.Flush())
	}
	records := slices.Values([]any{done})
	if many, ok := done.(stream); ok {
		records = many.Records()
	}
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	for record := range records {
		if err := encoder.Encode(envelope{jsonVersion, p.command, record, fault}); err != nil {
			return err
		}
	}
	return buffer.Flush()
}
