package embedding

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/quality"
	"xinfotabs/quality/builtin"
)

// Open gives the model that --scorer or the config file names for a score, or else the pinned
// one, and how to pin it.
func Open(ctx context.Context, score string, pin lineup.Pin, flags lineup.Options, display *progress.Display) (*builtin.Encoder, lineup.Pin, error) {
	name, precision, err := flags.NamedScorer(score)
	if err != nil {
		return nil, pin, err
	}
	// The multilingual score is the one for which a lineup needs nothing but an embedder.
	const slot = quality.Multilingual
	options := lineup.Options{Scorers: []string{slot + "=" + cmp.Or(name, pin.Model)}, Precision: precision, Repin: flags.Repin}
	models, err := lineup.Choose(ctx, options, lineup.Needs{Scores: []string{slot}, Pins: lineup.Pins{Scorers: map[string]lineup.Pin{slot: pin}}}, display)
	if err != nil {
		return nil, pin, err
	}
	if models.Scorers[0].Pin.Backend != "" {
		return nil, pin, fmt.Errorf("the %s scorer is a server, but this command embeds on the built-in engine: name a model with --scorer %[1]s=NAME", score)
	}
	if err := errors.Join(models.Prepare(ctx), models.Close()); err != nil {
		return nil, pin, err
	}
	pin = models.Scorers[0].Pin
	encoder, err := builtin.Open(ctx, builtin.Options{Model: pin.Model, Revision: pin.Revision, Precision: pin.Precision})
	return encoder, pin, err
}
