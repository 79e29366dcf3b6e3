package inventory

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
)

// PullOptions say what to download: the models in Names, and all that a build into To needs.
type PullOptions struct {
	Names  []string
	From   langs.Language
	To     []langs.Language
	Scores []string
	Models lineup.Options
}

// A Delivery lists the models that are now in the cache.
type Delivery struct {
	Models []Pulled `json:"models"`
}

// A Pulled is one model of a Delivery.
type Pulled struct {
	Name     string `json:"model"`
	Revision string `json:"revision"`
	Dir      string `json:"dir"`
}

// Pull downloads what is not cached yet.
func Pull(ctx context.Context, options PullOptions, display *progress.Display) (*Delivery, error) {
	needed, err := options.prepare(ctx, display)
	if err != nil {
		return nil, err
	}
	delivery := &Delivery{Models: []Pulled{}}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(needed, options.Names...)))) {
		model, err := lineup.Pull(ctx, name, display)
		if err != nil {
			return nil, err
		}
		delivery.Models = append(delivery.Models, Pulled{model.Name, model.Revision, model.Dir})
	}
	return delivery, nil
}

// prepare readies a build's models, which also packs their weights, and names those that are not servers'.
func (o PullOptions) prepare(ctx context.Context, display *progress.Display) (names []string, err error) {
	if len(o.To) == 0 {
		return nil, nil
	}
	models, err := lineup.Choose(ctx, o.Models, lineup.Needs{From: o.From, To: o.To, Translate: true, Entities: true, Scores: o.Scores}, display)
	if err != nil {
		return nil, err
	}
	err = errors.Join(models.Prepare(ctx), models.Close())
	add := func(model lineup.Model) {
		if model.Pin.Backend == "" {
			names = append(names, model.Pin.Model)
		}
	}
	for _, translator := range models.Translators() {
		add(translator.Model)
	}
	for _, scorer := range models.Scorers {
		add(scorer.Model)
	}
	if models.Tagger != nil {
		add(*models.Tagger)
	}
	return names, err
}

// Print writes a table for people.
func (d *Delivery) Print(w io.Writer) error {
	lines := []string{"model\tfolder"}
	for _, m := range d.Models {
		lines = append(lines, fmt.Sprintf("%s\t%s", m.Name, m.Dir))
	}
	return output.PrintTables(w, lines, nil)
}
