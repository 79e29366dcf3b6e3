package engine

import (
	"cmp"
	"context"
	"errors"

	"xinfotabs/internal/engine/hub"
	"xinfotabs/internal/engine/model"
	"xinfotabs/internal/engine/search"
	"xinfotabs/internal/engine/tokenizer"
	"xinfotabs/langs"
)

// A Translator is a loaded translation model.
type Translator struct {
	source    hub.Model
	model     *model.Transformer
	rules     *search.Rules
	tokenizer *tokenizer.Translation
}

// OpenTranslator loads a model. The first time, it packs the weights.
func OpenTranslator(ctx context.Context, m hub.Model, precision Precision) (*Translator, error) {
	t := &Translator{source: m}
	if err := t.open(ctx, precision); err != nil {
		return nil, named(m, err)
	}
	return t, nil
}

func (t *Translator) open(ctx context.Context, precision Precision) error {
	a, err := model.ReadArchitecture(t.source.Dir)
	if err != nil {
		return err
	}
	if !a.Translates() {
		return errors.New("it is an encoder, and cannot translate: choose a Marian, M2M100, NLLB, mBART-50 or T5 model")
	}
	if t.rules, err = search.ReadRules(t.source.Dir, a.Decoder.Vocabulary); err != nil {
		return err
	}
	if t.tokenizer, err = tokenizer.OpenTranslation(t.source.Dir); err != nil {
		return err
	}
	sourceTokens, targetTokens := t.tokenizer.Size()
	if err := cmp.Or(fits(sourceTokens, a.Encoder), fits(targetTokens, a.Decoder)); err != nil {
		return err
	}
	t.model, err = load(ctx, t.source, a, precision)
	return err
}

// Close frees the model, once no call is under way.
func (t *Translator) Close() error { return t.model.Close() }

// A Direction translates from one language into another.
type Direction struct {
	translator *Translator
	tokenizer  *tokenizer.Direction
}

// Direction refuses a pair of languages that the model does not know.
func (t *Translator) Direction(from, to langs.Language) (*Direction, error) {
	direction, err := t.tokenizer.Direction(from, to)
	if err != nil {
		return nil, named(t.source, err)
	}
	return &Direction{t, direction}, nil
}
