// Command xinfotabs translates and scores table datasets.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"xinfotabs/internal/build"
	"xinfotabs/internal/misuse"
)

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// After the first signal the default action is back, so that a second one kills at once.
	context.AfterFunc(ctx, stop)

	root, started := newRoot(), false
	root.PersistentPreRunE = func(cmd *cobra.Command, args []string) error {
		err := checkLine(cmd, args)
		started = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	out := printerOf(cmd)
	if !started {
		// Parsing may have stopped short of the flag.
		err, out.json = misuse.Mark(err), out.json || slices.Contains(os.Args[1:], "--json")
	}
	var done result
	if kept, ok := errors.AsType[withResult](err); ok {
		done = kept.result
	}
	fault := failureOf(ctx, err)
	_ = out.print(done, &fault) // The status and the message below tell of a failure anyway.
	fmt.Fprintln(os.Stderr, "xinfotabs:", fault.Message)
	if fault.Kind == "usage" {
		fmt.Fprintf(os.Stderr, "See `%s --help`.\n", cmd.CommandPath())
	}
	return fault.Status
}

// A failure is how a command ended, if not well. docs/commands.md lists the kinds.
type failure struct {
	Kind    string `json:"kind"`
	Status  int    `json:"status"`
	Message string `json:"message"`
}

func failureOf(ctx context.Context, err error) failure {
	switch {
	case ctx.Err() != nil:
		return failure{"interrupted", 130, "interrupted"}
	case misuse.Is(err):
		return failure{"usage", 2, err.Error()}
	case errors.Is(err, build.ErrRisk):
		return failure{"risk", 3, err.Error()}
	case errors.Is(err, build.ErrPartial):
		return failure{"partial", 4, err.Error()}
	}
	return failure{"failed", 1, err.Error()}
}
