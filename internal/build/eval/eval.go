// Package eval judges a model's predictions on a build, across its languages.
package eval

import (
	"context"

	"xinfotabs/internal/progress"
	"xinfotabs/langs"
)

// Options say what to judge. Either Predictions or Model is set.
type Options struct {
	Dir         string
	Predictions []string
	// Model is a name on the hub, or a folder.
	Model, Precision string
	// Labels gives the dataset's label for each of a model's classes, in order.
	Labels []string
	// To and Splits, if not empty, leave the others out.
	To     []langs.Language
	Splits []string
	// By names further columns to give accuracy by.
	By []string
}

// Run reads or makes the predictions, and judges them.
func Run(ctx context.Context, options Options, display *progress.Display) (*Results, error) {
	sheets := readAhead(options.Predictions)
	c, err := openCorpus(options)
	if err != nil {
		return nil, err
	}
	results := &Results{Format: "xinfotabs-eval", FormatVersion: 1, Source: c.source(), corpus: c}
	if options.Model != "" {
		results.Model, err = c.predict(ctx, options, display)
	} else {
		err = c.readPredictions(ctx, options.Predictions, sheets)
	}
	if err != nil {
		return nil, err
	}
	return results, results.measure()
}
