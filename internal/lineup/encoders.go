package lineup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"xinfotabs/langs"
	"xinfotabs/quality"
)

// The paper's scorers, and a tagger trained on English news.
const (
	englishEmbedder      = "sentence-transformers/all-mpnet-base-v2"
	multilingualEmbedder = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
	multilingualBERT     = "google-bert/bert-base-multilingual-cased"
	englishTagger        = "dslim/bert-base-NER"
)

// The scorers of the fast preset, which do a quarter of the work or less.
const (
	smallEnglishEmbedder = "sentence-transformers/all-MiniLM-L6-v2"
	// SmallEmbedder knows fifty languages.
	SmallEmbedder = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
)

func (c chooser) chooseScorers(ctx context.Context) error {
	defaults := map[string]string{
		quality.Paraphrase:   englishEmbedder,
		quality.Multilingual: multilingualEmbedder,
		quality.BERTScore:    multilingualBERT,
	}
	var preset map[string]string
	if c.preset() == fastPreset {
		defaults = map[string]string{quality.Paraphrase: smallEnglishEmbedder, quality.Multilingual: SmallEmbedder, quality.BERTScore: SmallEmbedder}
		preset = defaults
	}
	if c.From.Base() != langs.English {
		defaults[quality.Paraphrase] = defaults[quality.Multilingual]
	}
	for _, name := range c.Scores {
		if name == quality.Likelihood || name == quality.Paraphrase && !c.anyBack() {
			continue
		}
		named := cmp.Or(c.flags.Scorers[name], c.config.Scorers[name], preset[name])
		if scorer, err := scorerOnServer(name, named, c.Needs.Pins.Scorers[name]); err != nil {
			return fmt.Errorf("%s score: %w", name, err)
		} else if scorer != nil {
			c.Scorers = append(c.Scorers, scorer)
			continue
		}
		model, err := c.pick(ctx, named, c.Needs.Pins.Scorers[name], []string{defaults[name]}, cmp.Or(c.flags.Precision, c.config.Precision))
		switch {
		case err == nil:
			c.Scorers = append(c.Scorers, &Scorer{Model: model, Column: name})
		case !errors.Is(err, errNoModel):
			return fmt.Errorf("%s score: %w", name, err)
		case c.Optional:
			c.note("no %s score: %v; name one with --scorer %s=NAME", name, err, name)
		default:
			return fmt.Errorf("%s score: %w; name one with --scorer %s=NAME, or leave it out of --scores", name, err, name)
		}
	}
	if !slices.ContainsFunc(c.Scorers, func(s *Scorer) bool { return s.Column == quality.Paraphrase }) {
		for _, language := range c.Languages {
			if language.Back != nil {
				language.Back, language.NoBack = nil, "there is no model for the paraphrase score"
			}
		}
	}
	return nil
}

func (c chooser) chooseTagger(ctx context.Context) error {
	named, pin := cmp.Or(c.flags.Tagger, c.config.Tagger), c.Needs.Pins.Entities
	switch {
	case !c.Entities:
		return nil
	case cmp.Or(named, pin.Model) == none:
		c.untagged = true
		return nil
	case named == "" && pin.Model == "" && c.From.Base() != langs.English:
		c.note("names are not marked, as the default tagger reads only English; name one for %s with --tagger", c.From)
		return nil
	}
	model, err := c.pick(ctx, named, pin, []string{englishTagger}, cmp.Or(c.flags.Precision, c.config.Precision))
	if err != nil {
		return fmt.Errorf("entity tagger: %w; name another with --tagger, or do without by --tagger none", err)
	}
	c.Tagger = &model
	return nil
}
