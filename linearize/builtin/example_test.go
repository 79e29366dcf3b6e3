package builtin_test

import (
	"context"
	"fmt"
	"log"

	"xinfotabs/linearize"
	"xinfotabs/linearize/builtin"
)

func Example() {
	ctx := context.Background()
	tagger, err := builtin.Open(ctx, builtin.Options{Model: "dslim/bert-base-NER"})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = tagger.Close() }()

	texts := []string{"Marta Velden, a Dutch chemist, died in São Paulo.", "112 minutes"}
	entities, err := tagger.Tag(ctx, texts)
	if err != nil {
		log.Print(err)
		return
	}
	for i, text := range texts {
		fmt.Println(linearize.Line{Text: text, Names: linearize.Names(text, entities[i])})
	}
	// Output:
	// "Marta Velden", a Dutch chemist, died in "São Paulo".
	// 112 minutes
}
