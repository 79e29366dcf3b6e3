package translate_test

import (
	"context"
	"fmt"

	"xinfotabs/translate"
)

func ExampleAll() {
	backend := &shouter{info: translate.Info{BatchSize: 10}}
	requests := []translate.Request{{Text: "born"}, {Text: "died"}, {Text: "born"}}
	results, err := translate.All(context.Background(), backend, requests, nil)
	if err != nil {
		panic(err)
	}
	fmt.Println(results[0].Text, results[1].Text, results[2].Text)
	fmt.Println(len(backend.calls[0]), "texts were sent")
	// Output:
	// BORN DIED BORN
	// 2 texts were sent
}

func ExampleBaseURL() {
	fmt.Println(translate.BaseURL("http://127.0.0.1:8000/v1/"))
	fmt.Println(translate.BaseURL("https://me:secret@example.org/v1"))
	// Output:
	// http://127.0.0.1:8000/v1 <nil>
	//  the address of example.org has a password, query or fragment: leave that out, and give any key through the environment
}
