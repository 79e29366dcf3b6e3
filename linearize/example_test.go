package linearize_test

import (
	"fmt"

	"xinfotabs/linearize"
)

func ExampleLine() {
	line := linearize.Line{
		Frame: linearize.Frame{"Person", "Born"},
		Text:  "March 1921 in Lyon",
		Names: []linearize.Span{{Start: 14, End: 18}},
	}
	fmt.Println(line)
	fmt.Println(line.Read("Personne | Naissance | mars 1921 à « Lyon »", ""))
	// Output:
	// Person | Born | March 1921 in "Lyon"
	// mars 1921 à Lyon <nil>
}

func ExampleNames() {
	text := "Ferry cake is a Scottish dish from Oban."
	entities := []linearize.Entity{
		{Span: linearize.Span{Start: 16, End: 24}, Label: "MISC"},
		{Span: linearize.Span{Start: 35, End: 39}, Label: "LOC"},
	}
	fmt.Println(linearize.Line{Text: text, Names: linearize.Names(text, entities)})
	// Output: Ferry cake is a Scottish dish from "Oban".
}
