package langs

import (
	"path"
	"strconv"
	"sync"
)

// A Model is a translation model on the Hugging Face hub.
type Model struct {
	Name string
	// Bytes is roughly the size of the download.
	Bytes int64
	// Licence is an SPDX identifier.
	Licence string
}

// models is indexed by the name without its owner, as the rankings spell it.
var models = sync.OnceValue(func() map[string]Model {
	index := map[string]Model{}
	for _, r := range readTable("models.tsv") {
		megabytes, err := strconv.ParseInt(r["megabytes"], 10, 64)
		if err != nil {
			panic(err)
		}
		index[path.Base(r["name"])] = Model{Name: r["name"], Bytes: megabytes * 1e6, Licence: r["licence"]}
	}
	return index
})

func modelsNamed(names ...string) []Model {
	var found []Model
	for _, name := range names {
		found = append(found, models()[name])
	}
	return found
}

// LookupModel finds a model of the rankings by its name on the hub.
func LookupModel(name string) (Model, bool) {
	if model := models()[path.Base(name)]; name != "" && model.Name == name {
		return model, true
	}
	return Model{}, false
}

// Ranked gives up to three openly licensed models for a direction, best first.
// It is empty if none of them honours both languages.
func Ranked(from, to Language) []Model {
	from = from.AsSource()
	switch {
	case from == English:
		return modelsNamed(rankings()[to.record()["tag"]].list("from_english")...)
	case to.AsSource() == English && to.Plain():
		return modelsNamed(rankings()[from.record()["tag"]].list("to_english")...)
	}
	knowsBoth := func(family Family) bool { return len(from.Codes(family)) > 0 && len(to.Codes(family)) > 0 }
	// mBART-50 is left out: between two other languages it may answer in English.
	if knowsBoth(M2M100) {
		return modelsNamed("m2m100_1.2B", "m2m100_418M")
	}
	return nil
}

// Paper gives the models that XInfoTabS (Minhas et al., 2022) chose from English into a language.
func Paper(to Language) (tables, hypotheses Model, ok bool) {
	r, ok := paper()[to.record()["tag"]]
	return models()[r["tables"]], models()[r["hypotheses"]], ok
}
