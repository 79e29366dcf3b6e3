package server

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"xinfotabs/internal/engine/tokenizer"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/misuse"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
	scoring "xinfotabs/quality/builtin"
)

// Options say what clients may use.
type Options struct {
	// Each of From is translated into each of To. With no To, it is into all that the named models know.
	From, To []langs.Language
	// Models choose the translators. Each of BackModels adds the way back.
	Models lineup.Options
	// Embedders are names on the hub, or folders.
	Embedders []string
}

// Open downloads and loads every model.
func Open(ctx context.Context, options Options, display *progress.Display) (*Server, error) {
	s := &Server{}
	if err := s.open(ctx, options, display); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.detector = newDetector(s.known())
	return s, nil
}

func (s *Server) open(ctx context.Context, options Options, display *progress.Display) (err error) {
	for _, from := range options.From {
		targets := options.To
		if len(targets) == 0 {
			if targets, err = s.targetsOf(ctx, options.Models, from, display); err != nil {
				return err
			}
		}
		for _, to := range targets {
			own := options.Models.For(to)
			if err := s.addDirection(ctx, own, from, to, display); err != nil {
				return err
			}
			if own.Models = own.BackModels; len(own.Models) > 0 {
				if err := s.addDirection(ctx, own, to, from, display); err != nil {
					return err
				}
			}
		}
	}
	for _, name := range options.Embedders {
		if err := s.addEmbedder(ctx, name, options.Models.Precision, display); err != nil {
			return err
		}
	}
	if len(s.directions)+len(s.embedders) == 0 {
		return misuse.Errorf("there is nothing to serve: give --to, --model or --embedding-model")
	}
	return nil
}

func (s *Server) addDirection(ctx context.Context, options lineup.Options, from, to langs.Language, display *progress.Display) error {
	if from == to || slices.ContainsFunc(s.directions, func(d *direction) bool { return d.from == from && d.to == to }) {
		return nil
	}
	models, err := lineup.Choose(ctx, options, lineup.Needs{From: from, To: []langs.Language{to}, Translate: true, OneModel: true}, display)
	if err != nil {
		return err
	}
	translator := models.Languages[0].Tables
	if translator.Pin.Backend != "" {
		return fmt.Errorf("the config gives %s a backend, but serve offers only the built-in engine: name a model with --model %s=NAME", to, to)
	}
	s.closers = append(s.closers, models)
	if err := models.Prepare(ctx); err != nil {
		return err
	}
	s.directions = append(s.directions, newDirection(from, to, translator))
	display.Printf("%s to %s: %s", from, to, translator.Pin)
	return nil
}

func (s *Server) addEmbedder(ctx context.Context, name, precision string, display *progress.Display) error {
	files, err := lineup.Pull(ctx, name, display)
	if err != nil {
		return err
	}
	encoder, err := scoring.Open(ctx, scoring.Options{Model: name, Revision: files.Revision, Precision: precision})
	if err != nil {
		return err
	}
	s.closers = append(s.closers, encoder)
	// Only embedding a text shows whether the engine has the model's pooling.
	if _, err := encoder.Embed(ctx, []string{"a"}); err != nil {
		return err
	}
	e := &embedder{name: name}
	e.batches.compute = encoder.Embed
	if e.tokenizer, err = tokenizer.OpenEncoder(files.Dir); err != nil {
		return err
	}
	s.embedders = append(s.embedders, e)
	display.Printf("embeddings: %s", name)
	return nil
}
