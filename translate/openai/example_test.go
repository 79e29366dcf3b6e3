package openai_test

import (
	"context"
	"fmt"

	"xinfotabs/langs"
	"xinfotabs/translate"
	"xinfotabs/translate/openai"
	"xinfotabs/translate/translatetest"
)

func ExampleOpen() {
	server := translatetest.Start()
	defer server.Close()

	ctx := context.Background()
	backend, err := openai.Open(ctx, openai.Options{URL: server.URL + "/v1", From: langs.English, To: langs.MustParse("de")})
	if err != nil {
		panic(err)
	}
	results, err := backend.Translate(ctx, []translate.Request{{Text: "Born in 1931"}})
	if err != nil {
		panic(err)
	}
	fmt.Println(results[0].Text)
	// Output: Born_de in_de 1931
}
