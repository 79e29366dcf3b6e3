// Row translates a table's row with the built-in engine, then checks and scores it.
package main

import (
	"context"
	"fmt"
	"log"

	"xinfotabs/langs"
	names "xinfotabs/linearize/builtin"
	"xinfotabs/quality"
	encoders "xinfotabs/quality/builtin"
	"xinfotabs/quality/check"
	"xinfotabs/translate/builtin"
)

var from, to = langs.English, langs.MustParse("de")

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	backend, err := builtin.Open(ctx, builtin.Options{Model: "google-t5/t5-small", From: from, To: to})
	if err != nil {
		return err
	}
	defer backend.Close()
	tagger, err := names.Open(ctx, names.Options{Model: "dslim/bert-base-NER"})
	if err != nil {
		return err
	}
	defer tagger.Close()
	encoder, err := encoders.Open(ctx, encoders.Options{Model: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"})
	if err != nil {
		return err
	}
	defer encoder.Close()

	source := row{Category: "Person", Key: "Known for", Value: "three novels written with Nora Quill in 1931"}
	entities, err := tagger.Tag(ctx, []string{source.Value})
	if err != nil {
		return err
	}
	translated, kept, err := translateRow(ctx, backend, source, entities[0])
	if err != nil {
		return err
	}
	fmt.Printf("%s: %s\n", translated.Key, translated.Value)

	j := judge{check.New(from, to), quality.NewMultilingual(encoder), backend}
	for _, translation := range []string{translated.Value, "zwei Romane mit Nora Feder im Jahr 1931"} {
		value, reasons, err := j.risk(ctx, check.Sample{Source: source.Value, Translation: translation, Kept: kept})
		if err != nil {
			return err
		}
		fmt.Printf("risk %.1f: %s\n", value, translation)
		for _, reason := range reasons {
			fmt.Println("  " + reason.Text)
		}
	}
	return nil
}
