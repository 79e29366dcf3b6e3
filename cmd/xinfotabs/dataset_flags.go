package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"xinfotabs/internal/build"
	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/layouts"
	"xinfotabs/internal/dataset/own"
)

// clearable flags may be given empty, to drop what an earlier build was told.
var clearable = []string{"translate-columns", "keep-columns"}

const inputHeading = "Reading the dataset"

// addReadFlags adds the flags that say how to read a dataset.
func addReadFlags(cmd *cobra.Command, options *dataset.Options) {
	var names []string
	for _, layout := range layouts.All() {
		names = append(names, layout.Name)
	}
	section(cmd, inputHeading, func(flags *pflag.FlagSet) {
		flags.Var(choice{&options.Layout, names}, "layout", "`LAYOUT` to read it in, such as own or infotabs (default the one that fits)")
		flags.StringToStringVar(&options.Columns, "column", nil, "name your columns, as `ROLE=NAME`; the roles are "+strings.Join(own.Roles(), ", "))
		flags.Lookup("column").DefValue = "" // pflag would show an empty map as a default.
	})
}

// addInputFlags is addReadFlags for a command whose dataset is translated.
func addInputFlags(cmd *cobra.Command, options *dataset.Options) {
	addReadFlags(cmd, options)
	section(cmd, inputHeading, func(flags *pflag.FlagSet) {
		flags.StringSliceVar(&options.Translate, "translate-columns", nil, "further `COLUMNS` to translate; in a grid, the only ones")
		flags.StringSliceVar(&options.Keep, "keep-columns", nil, "`COLUMNS` or keys whose values are copied, not translated")
	})
}

// addTermFlags adds the flags that settle names and terms. The function that it gives reads the glossary.
func addTermFlags(cmd *cobra.Command) func() (brief.Options, error) {
	var options brief.Options
	var path string
	section(cmd, "Names and terms", func(flags *pflag.FlagSet) {
		flags.StringVar(&path, "glossary", "", "TSV or CSV `FILE` with your own renderings of keys, categories and values")
		flags.Var(choice{&options.Names, []string{brief.LocalNames, brief.KeepNames}}, "names", "`WAY` to write names: local, in the language's own script, or keep (default local)")
	})
	return func() (_ brief.Options, err error) {
		if path != "" {
			options.Glossary, err = brief.ReadGlossary(path)
		}
		return options, err
	}
}

// addBuildFlags adds the flags that build and compare share. The function that it gives fills in what parsing could not.
func addBuildFlags(cmd *cobra.Command, options *build.Options, scores *scoreList) func(dataset string) error {
	addInputFlags(cmd, &options.Input)
	terms := addTermFlags(cmd)
	addModelFlags(cmd, &options.Models)
	return func(dataset string) (err error) {
		options.Dataset = dataset
		if options.Scores, err = scores.names(); err == nil {
			options.Terms, err = terms()
		}
		return err
	}
}
