package build

import (
	"context"

	"xinfotabs/internal/lineup"
	"xinfotabs/translate"
)

// A recipe is all that a run brings to one language, besides the dataset and the corrections.
type recipe struct {
	Splits, Scores     []string
	Tables, Hypotheses *translatorRecipe
	Back               *translatorRecipe
	Scorers            []string
	Tagger             lineup.Pin
	Names, Glossary    string
	Imported           digest
}

type translatorRecipe struct {
	Model, Signature string
	Search           translate.Search
}

func (r *run) recipeOf(t *target) *recipe {
	made := &recipe{
		Splits: t.data.SplitNames(), Scores: r.options.Scores, Names: t.terms.Names, Imported: valuesDigest(t.imported),
		Tables: describeTranslator(t.Tables), Hypotheses: describeTranslator(t.Hypotheses), Back: describeTranslator(t.Back),
	}
	for _, scorer := range r.models.Scorers {
		made.Scorers = append(made.Scorers, scorer.Signature())
	}
	if r.models.Tagger != nil {
		made.Tagger = r.models.Tagger.Pin
	}
	if t.terms.Glossary != nil {
		made.Glossary = t.terms.Glossary.Text
	}
	return made
}

func describeTranslator(t *lineup.Translator) *translatorRecipe {
	if t == nil {
		return nil
	}
	return &translatorRecipe{t.Info().Model, t.Info().Signature, t.Search}
}

// nextModel is no part of the recipe, as it is sought only where some text has failed. It is zero if there is none.
func (r *run) nextModel(ctx context.Context, t *target) (lineup.Pin, error) {
	next, err := r.models.Next(ctx, t.Language)
	if next == nil {
		return lineup.Pin{}, err
	}
	return next.Pin, err
}
