package numeral_test

import (
	"fmt"

	"xinfotabs/langs"
	"xinfotabs/langs/numeral"
)

func Example() {
	en, de := langs.English, langs.MustParse("de")
	fmt.Println(numeral.Write("March 2, 1981 (age 37)", en, de))
	fmt.Println(numeral.Conform("It has 15,000 seats.", "Es hat 15,000 Plätze.", en, de))
	fmt.Println(numeral.Compare("in the mid 1600s", "Mitte des 16. Jahrhunderts", en, de))
	// Output:
	// 2. März 1981 (37 Jahre alt) true
	// Es hat 15.000 Plätze.
	// [“1600s” became “16”]
}
