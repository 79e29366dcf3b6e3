package builtin_test

import (
	"context"
	"fmt"

	"xinfotabs/quality"
	"xinfotabs/quality/builtin"
)

func ExampleOpen() {
	ctx := context.Background()
	encoder, err := builtin.Open(ctx, builtin.Options{Model: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"})
	if err != nil {
		panic(err)
	}
	scorer := quality.NewMultilingual(encoder)
	defer func() { _ = scorer.Close() }()

	scores, err := scorer.Score(ctx, []quality.Sample{
		{Source: "The bridge opened in 1931.", Translation: "Die Brücke wurde 1931 eröffnet."},
		{Source: "The bridge opened in 1931.", Translation: "Der Zug ist spät."},
	})
	if err != nil {
		panic(err)
	}
	fmt.Println(scores[0] > 0.9, scores[1] > 0.9)
	// Output: true false
}
