package lines

import (
	"context"
	"fmt"
	"io"

	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
)

// TranslateOptions say how to translate.
type TranslateOptions struct {
	From, To langs.Language
	Terms    brief.Options
	// Plain gives the model's own output.
	Plain  bool
	Models lineup.Options
}

// Translate readies the models, and runs a Translator.
func Translate(ctx context.Context, options TranslateOptions, in io.Reader, emit func(Chunk) error, display *progress.Display) error {
	if err := options.Terms.Check(options.To); err != nil {
		return err
	}
	needs := lineup.Needs{From: options.From, To: []langs.Language{options.To}, Translate: true, OneModel: true, Entities: !options.Plain}
	models, err := lineup.Choose(ctx, options.Models, needs, display)
	if err != nil {
		return err
	}
	defer release(models, display)
	if err := models.Prepare(ctx); err != nil {
		return err
	}
	translator := Translator{Models: models, From: options.From, Terms: options.Terms, Plain: options.Plain, Display: display}
	if models.Tagger != nil {
		if translator.Tagger, err = models.OpenTagger(ctx); err != nil {
			return err
		}
		defer translator.Tagger.Close()
	}
	return translator.Run(ctx, fmt.Sprintf("%s: translating", options.To), in, emit)
}

// release says what the servers have cost, if anything, and frees the models.
func release(models *lineup.Lineup, display *progress.Display) {
	if usage := models.Usage().String(); usage != "" {
		display.Printf("usage: %s", usage)
	}
	_ = models.Close() // The work is done, or has an error of its own.
}
