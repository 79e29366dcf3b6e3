package main

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"xinfotabs/internal/engine"
	"xinfotabs/internal/lineup"
	"xinfotabs/translate/builtin"
	"xinfotabs/translate/server"
)

// Some of the model flags, by what they are about.
var (
	searchFlags = []string{"beam", "max-tokens"}
	serverFlags = []string{"budget", "concurrency", "timeout"}
)

// addModelFlags gives a command the flags that choose and run models, except those that it has no use for.
func addModelFlags(cmd *cobra.Command, options *lineup.Options, except ...string) {
	add := func(heading string, define func(*pflag.FlagSet, *lineup.Options)) {
		all := pflag.NewFlagSet(heading, pflag.ContinueOnError)
		all.SortFlags = false
		define(all, options)
		section(cmd, heading, func(flags *pflag.FlagSet) {
			all.VisitAll(func(flag *pflag.Flag) {
				if !slices.Contains(except, flag.Name) {
					flags.AddFlag(flag)
				}
			})
		})
	}
	add("Choosing models", defineChoiceFlags)
	add("Running models", defineRunFlags)
}

func defineChoiceFlags(flags *pflag.FlagSet, options *lineup.Options) {
	flags.StringArrayVar(&options.Models, "model", nil, "translator, as `[LANG=]MODEL`: a hub name, a folder, or a server's model")
	flags.StringArrayVar(&options.Backends, "backend", nil, "translate on servers, as `[LANG=]KIND=URL`, with commas between several URLs; the kinds are "+strings.Join(server.Kinds(), ", "))
	flags.StringArrayVar(&options.BackModels, "back-model", nil, "translator for the way back, as `[LANG=]MODEL`; MODEL may be KIND=URL, or none")
	flags.StringArrayVar(&options.Scorers, "scorer", nil, "model for a score, as `SCORE=MODEL`; MODEL may be openai=URL[#NAME] or tei=URL")
	flags.StringVar(&options.Tagger, "tagger", "", "`MODEL` that finds named entities, or none")
	flags.Var(choice{&options.Preset, []string{"paper", "fast"}}, "preset", "`PRESET` of models: paper for XInfoTabS's translators, or fast for small scorers")
	flags.StringVar(&options.Config, "config", "", "TOML `FILE` with models, servers and settings for each language")
	flags.BoolVar(&options.Repin, "repin", false, "choose models afresh, whatever was pinned or refused before")
}

func defineRunFlags(flags *pflag.FlagSet, options *lineup.Options) {
	flags.Var(count{&options.Beam, 1, builtin.MaxBeam}, "beam", "beam width; 1 is greedy search (default 4, and 1 on the way back)")
	flags.Var(positive(&options.MaxTokens), "max-tokens", "most tokens to generate for one text")
	definePrecisionFlag(flags, &options.Precision)
	flags.Var(positive(&options.Budget), "budget", "most characters and tokens, together, that servers may bill in this run")
	flags.Var(count{&options.Concurrency, 1, server.MaxConcurrency}, "concurrency", "most requests at once to each server (default 2 to 8, by its kind)")
	flags.Func("timeout", "longest wait for a server's answer, as a `DURATION` such as 90s (default follows its speed)", func(text string) (err error) {
		if options.Timeout, err = time.ParseDuration(text); err != nil || options.Timeout <= 0 {
			return errors.New("give a time with its unit, such as 90s or 5m")
		}
		return nil
	})
}

func definePrecisionFlag(flags *pflag.FlagSet, precision *string) {
	flags.Var(choice{precision, []string{string(engine.Int8), string(engine.Float32)}}, "precision", "`PRECISION` of the weights: int8 or float32 (default int8)")
}

// presetOfTranslators narrows --preset for a command that the preset of scorers would not change.
func presetOfTranslators(cmd *cobra.Command, options *lineup.Options) {
	flag := cmd.Flag("preset")
	flag.Value, flag.Usage = choice{&options.Preset, []string{"paper"}}, "`PRESET` of models: paper for XInfoTabS's translators"
}

// describeScoringFlags says what the translator's flags are for in a command that only scores.
func describeScoringFlags(cmd *cobra.Command) {
	cmd.Flag("model").Usage = "translator that gives likelihood, as `[LANG=]MODEL`: a hub name or a folder"
	cmd.Flag("backend").Usage = "server for the way back if no model has it, as `[LANG=]KIND=URL`"
	cmd.Flag("beam").Usage = "beam width on the way back (default 1)"
}
