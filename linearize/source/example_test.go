package source_test

import (
	"fmt"

	"xinfotabs/langs"
	"xinfotabs/linearize/source"
)

func Example() {
	reading := source.Read("Tony Curtis ( m. 1951; div. 1962)", source.Context{From: langs.English, Key: "Spouse"})
	fmt.Println(reading.Text)
	fmt.Printf("%q\n", source.Split(reading.Text, langs.English, true))
	// Output:
	// Tony Curtis (married in 1951; divorced in 1962)
	// ["Tony Curtis" " (" "married in 1951" "; " "divorced in 1962" ")"]
}
