package search

import (
	"xinfotabs/internal/engine/layer"
	"xinfotabs/internal/engine/model"
)

// A Task is one text to translate, or one translation to score. Run fills in its Result.
type Task struct {
	Source []int32
	// Opening follows the start token and counts toward MaxTokens, as a language token does.
	// Prefix comes next and does not count. Neither is in the Result.
	Opening, Prefix []int32

	// Given, if not nil, is the translation to score, and nothing is searched for.
	Given []int32
	// Beam is 1 for greedy search.
	Beam, MaxTokens int
	Terms           []Term

	Result Result
}

// A Result is a translation, with its end token if it has one.
type Result struct {
	Tokens []int32
	// LogProbs are the model's own, whatever the Rules ban.
	LogProbs []float32
	// Cut is set if the translation was stopped by MaxTokens.
	Cut bool
	Err error
}

// A decoding is a Task under way.
type decoding interface {
	// feed appends what the decoder is to read next.
	feed(feeds []model.Feed) []model.Feed
	// advance takes in the predictions for those feeds, and tells whether the Task is done.
	advance() bool
}

// rows is how many rows the task takes in a usual step of the decoder.
func (t *Task) rows() int {
	if t.Given != nil {
		return 1 + len(t.Opening) + len(t.Given)
	}
	return t.Beam
}

// fed is a guess at how many tokens the decoder will be fed.
func (t *Task) fed() int {
	if t.Given != nil {
		return t.rows()
	}
	return 1 + len(t.Opening) + len(t.Prefix) + t.Beam*min(len(t.Source)*5/4, t.MaxTokens)
}

// feedAll feeds tokens that are known beforehand in one step, into the first slots. The last
// of them get the predictions.
func feedAll(feeds []model.Feed, memory *model.Memory, tokens []int32, predictions []layer.Prediction) []model.Feed {
	slots := inOrder(len(tokens))
	for i, token := range tokens {
		feed := model.Feed{Memory: memory, Token: token, Slots: slots[:i+1]}
		if asked := i - (len(tokens) - len(predictions)); asked >= 0 {
			feed.Next = &predictions[asked]
		}
		feeds = append(feeds, feed)
	}
	return feeds
}

func inOrder(n int) []int32 {
	slots := make([]int32, n)
	for i := range slots {
		slots[i] = int32(i)
	}
	return slots
}
