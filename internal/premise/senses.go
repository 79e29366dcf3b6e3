package premise

import "sync"

// undefinable keys are set phrases, which no sense of any of their words fits.
var undefinable = []string{"known for", "also known as", "associated acts"}

// usualSenses tells, by words of their definitions, the senses that some common keys have in tables.
// A row's values lie closest to what they are about, and not to what they are: "Actor" is nearer to a
// pastime than to a job. The list is model-labelled, from the keys of InfoTabS's dev split.
var usualSenses = sync.OnceValue(func() map[string][]string {
	return map[string][]string{
		"award":        {"tangible symbol", "given for victory"},
		"color":        {"visual attribute"},
		"colour":       {"visual attribute"},
		"company":      {"conduct business", "military unit"},
		"date":         {"particular day, month, or year"},
		"distribute":   {"make available"},
		"edit":         {"prepare for publication", "cut and assemble"},
		"education":    {"knowledge acquired"},
		"elevation":    {"above a reference point"},
		"field":        {"branch of knowledge", "playing a game"},
		"headquarters": {"administrative center"},
		"land":         {"solid part"},
		"music":        {"artistic form"},
		"name":         {"language unit"},
		"occupation":   {"earn money"},
		"origin":       {"place where something begins"},
		"partner":      {"in marriage", "member of a partnership"},
		"produce":      {"man-made product", "onto the market"},
		"product":      {"offered for sale"},
		"rank":         {"relative status"},
		"release":      {"public distribution", "grant freedom"},
		"water":        {"covered with water", "binary compound"},
		"weight":       {"vertical force"},
	}
})
