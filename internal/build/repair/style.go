package repair

// A Style leaves out parts of the published linearization, which is the zero value.
type Style struct{ NoCategory, NoQuotes bool }

// Styles lists them all, the default first.
func Styles() []Style { return []Style{{}, {NoCategory: true}, {NoQuotes: true}, {true, true}} }

func (s Style) String() string {
	return map[Style]string{{}: "category+quotes", {NoCategory: true}: "quotes", {NoQuotes: true}: "category", {true, true}: "neither"}[s]
}
