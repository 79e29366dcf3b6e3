// Package builtin translates with the built-in engine, which runs Marian, M2M100, NLLB, mBART-50,
// MADLAD-400 and T5 models on the CPU. [Open] gives a [translate.Backend], and [langs.Ranked] names
// the models for a direction.
//
// Models are kept in the Hugging Face cache. HF_HOME, HF_TOKEN, HF_ENDPOINT and HF_HUB_OFFLINE apply.
package builtin

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"xinfotabs/internal/engine"
	"xinfotabs/internal/resident"
	"xinfotabs/langs"
	"xinfotabs/translate"
)

// DefaultBeam is the beam width of a request that sets none.
const DefaultBeam = engine.DefaultBeam

// MaxBeam is the widest search.
const MaxBeam = engine.MaxBeam

// Options say which model to use, and for what.
type Options struct {
	// Model is a name on the Hugging Face hub, or a folder.
	Model string
	// Revision is a commit on the hub. It is the newest by default.
	Revision string
	// Precision is int8, the default, or float32.
	Precision string
	// From and To are both needed, even for a model of one direction.
	From, To langs.Language
	// BatchSize is what Info reports. It is 1024 by default, which keeps every core busy.
	BatchSize int
}

// A Backend is one direction of a model. The model is loaded on first use, and Backends with the
// same model share one copy. Close lets go of it; using the Backend after that loads it again.
type Backend struct {
	model    *resident.Handle[*engine.Translator]
	from, to langs.Language
	info     translate.Info
}

var _ translate.Backend = (*Backend)(nil)

var translators = resident.NewPool(engine.OpenTranslator)

// Open downloads the model if it is not cached. It loads nothing yet, so a direction that the
// model lacks is an error of Load or of the first Translate.
func Open(ctx context.Context, options Options) (*Backend, error) {
	if err := langs.CheckDirection(options.From, options.To); err != nil {
		return nil, err
	}
	key, err := resident.Find(ctx, options.Model, options.Revision, options.Precision)
	if err != nil {
		return nil, err
	}
	return &Backend{model: translators.Handle(key), from: options.From, to: options.To, info: translate.Info{
		Model:         options.Model,
		Signature:     fmt.Sprintf("%s|%s>%s", key.Signature(), options.From, options.To),
		HonoursPrefix: true,
		HonoursTerms:  true,
		BatchSize:     cmp.Or(max(options.BatchSize, 0), 1024),
		Concurrency:   2, // One call fills every core; the second takes over as its texts run out.
	}}, nil
}

// Info describes the Backend.
func (b *Backend) Info() translate.Info { return b.info }

// Signature is Info's, for the likelihood score.
func (b *Backend) Signature() string { return b.info.Signature }

// Close lets go of the model.
func (b *Backend) Close() error { return b.model.Close() }

// Load loads the model now, and so reports one that is broken or lacks the direction.
func (b *Backend) Load(ctx context.Context) error {
	return b.use(ctx, func(*engine.Direction) error { return nil })
}

func (b *Backend) use(ctx context.Context, work func(*engine.Direction) error) error {
	return b.model.Use(ctx, func(model *engine.Translator) error {
		direction, err := model.Direction(b.from, b.to)
		if err != nil {
			return fmt.Errorf("%s: %w", b.info.Model, err)
		}
		return work(direction)
	})
}

// Translate gives each request's translation with its tokens.
func (b *Backend) Translate(ctx context.Context, batch []translate.Request) ([]translate.Result, error) {
	results := make([]translate.Result, len(batch))
	var jobs []engine.Job
	var places []int
	for i, request := range batch {
		if strings.TrimSpace(request.Text) == "" {
			results[i].Text = request.Prefix
			continue
		}
		jobs = append(jobs, engine.Job{Text: request.Text, Prefix: request.Prefix, Terms: request.Terms, Beam: request.Search.Beam, MaxTokens: request.Search.MaxTokens})
		places = append(places, i)
	}
	err := b.use(ctx, func(direction *engine.Direction) error {
		outputs, err := direction.Translate(ctx, jobs)
		for n, output := range outputs {
			results[places[n]] = translate.Result{Text: output.Text, Tokens: tokensOf(output), Cut: output.Cut, Err: output.Err}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// Force gives the tokens of given translations, or nil where a text is too long for the model.
// It makes a Backend a quality.Forcer.
func (b *Backend) Force(ctx context.Context, sources, translations []string) (tokens [][]translate.Token, err error) {
	err = b.use(ctx, func(direction *engine.Direction) error {
		outputs, err := direction.Force(ctx, sources, translations)
		for _, output := range outputs {
			tokens = append(tokens, tokensOf(output))
		}
		return err
	})
	return tokens, err
}

func tokensOf(output engine.Output) []translate.Token {
	if output.Err != nil {
		return nil
	}
	tokens := make([]translate.Token, len(output.Tokens))
	for i, token := range output.Tokens {
		tokens[i] = translate.Token(token)
	}
	return tokens
}
