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

func ExampleBudget() {
	for _, budget := range []*translate.Budget{{}, translate.NewBudget(1000)} {
		meter := budget.NewMeter()
		call := func() (cost int64) { return 600 }
		first := meter.Spend(context.Background(), translate.Characters, 700, call)
		second := meter.Spend(context.Background(), translate.Characters, 700, call)
		fmt.Println(budget.Usage(), first, second)
	}
	// Output:
	// 1,200 characters <nil> <nil>
	// 600 characters <nil> the budget is spent: 400 of 1000 are left, and the next text may cost 700
}
