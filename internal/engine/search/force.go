package search

import (
	"slices"

	"xinfotabs/internal/engine/layer"
	"xinfotabs/internal/engine/model"
)

// forcing scores a given translation in one step.
type forcing struct {
	*Task
	rules       *Rules
	memory      *model.Memory
	predictions []layer.Prediction
}

func (f *forcing) feed(feeds []model.Feed) []model.Feed {
	f.Result.Tokens = slices.Concat(f.Given, f.rules.End[:1])
	for _, token := range f.Result.Tokens {
		f.predictions = append(f.predictions, layer.Prediction{Watched: []layer.Choice{{Token: token}}})
	}
	return feedAll(feeds, f.memory, slices.Concat(f.rules.Start, f.Opening, f.Prefix, f.Given), f.predictions)
}

func (f *forcing) advance() bool {
	for _, p := range f.predictions {
		f.Result.LogProbs = append(f.Result.LogProbs, p.Watched[0].Logit-p.LogTotal)
	}
	return true
}
