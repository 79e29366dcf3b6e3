package main

import (
	"errors"
	"math"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"xinfotabs/internal/build"
	"xinfotabs/internal/build/folder"
	"xinfotabs/internal/cluster"
	"xinfotabs/internal/progress"
)

func workerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker --temporal HOST:PORT",
		Short: "Translate and score for builds on other machines",
		Long: `Take batches from every build that has the same --temporal and --task-queue, until stopped. A worker
uses all its cores, downloads the models that it needs, and may be stopped or killed at any time.`,
		Example: "  xinfotabs worker --temporal 127.0.0.1:7233",
	}
	takes(cmd)
	options, flags := cluster.WorkerOptions{Memory: 4e9}, cmd.Flags()
	defineMeetingFlags(flags, &options.Meeting, "`HOST:PORT` of the Temporal server")
	flags.StringArrayVar(&options.Models, "model", nil, "`MODEL` to have ready: a folder that builds may use, or a hub name to download now")
	flags.Func("memory", "roughly the largest `SIZE` of models to keep loaded (default 4GB)", func(text string) error {
		bytes, err := humanize.ParseBytes(text)
		if options.Memory = int64(min(bytes, math.MaxInt64)); err != nil || bytes < humanize.MByte {
			return errors.New("give a size with its unit, such as 8GB")
		}
		return nil
	})
	require(cmd, "temporal")

	return does(cmd, func(_ []string, display *progress.Display) (result, error) {
		return nil, cluster.Work(cmd.Context(), options, display)
	})
}

func defineMeetingFlags(flags *pflag.FlagSet, meeting *cluster.Meeting, usage string) {
	flags.StringVar(&meeting.Address, "temporal", "", usage)
	flags.StringVar(&meeting.Queue, "task-queue", "xinfotabs", "`NAME` of the task queue that a build and its workers share")
}

// addTemporalFlags gives a build.Run that hands its models to workers if --temporal is given.
func addTemporalFlags(cmd *cobra.Command) func(build.Options, *progress.Display) (*build.Summary, error) {
	var meeting cluster.Meeting
	section(cmd, "Running on a cluster", func(flags *pflag.FlagSet) {
		defineMeetingFlags(flags, &meeting, "run the models on workers, through the Temporal server at `HOST:PORT`")
	})
	return func(options build.Options, display *progress.Display) (*build.Summary, error) {
		if meeting.Address != "" {
			name := filepath.Join(filepath.Dir(folder.StorePath(options.Out)), "temporal-name")
			workers, err := cluster.Connect(cmd.Context(), meeting, name, display)
			if err != nil {
				return nil, err
			}
			defer workers.Close()
			options.Models.Workers = workers
		} else if err := refuse(cmd, "is for workers: add --temporal, or leave it out", "task-queue"); err != nil {
			return nil, err
		}
		return build.Run(cmd.Context(), options, display)
	}
}
