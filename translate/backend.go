// Package translate is the seam between the pipeline and whatever translates text.
// Each provider lives in a subfolder.
package translate

import "context"

// A Backend translates text in one direction, fixed when it was opened.
// It is safe for concurrent use.
type Backend interface {
	// Translate gives one result for each request, in the same order. A fault in one
	// request is that result's Err; the error return means that the whole batch failed.
	// A batch may be repeated, and a result does not depend on its batch mates.
	Translate(ctx context.Context, batch []Request) ([]Result, error)

	// Info is the same on every call, and does no work.
	Info() Info

	// Close frees the model or the connections.
	Close() error
}

// Info describes a Backend.
type Info struct {
	// Model names the translator for people, as in the model column.
	Model string
	// Signature covers all that decides the output besides the request itself, such as
	// the revision, precision and direction. It holds no secret.
	Signature string
	// HonoursPrefix tells whether a result always starts with its request's Prefix.
	HonoursPrefix bool
	// HonoursTerms tells whether a result that is not Cut always holds its request's Terms.
	HonoursTerms bool
	// BatchSize is the most requests that one call should hold.
	BatchSize int
	// Concurrency is the most calls that should run at once.
	Concurrency int
}

// A Request is one text to translate.
type Request struct {
	Text string `json:"text"`
	// Prefix is how the translation must begin. See Info.HonoursPrefix.
	Prefix string `json:"prefix,omitempty"`
	// Terms must stand in the translation. See Info.HonoursTerms.
	Terms  []string `json:"terms,omitempty"`
	Search Search   `json:"search"`
}

// Search holds the decoder's settings. A zero field leaves the choice to the backend.
type Search struct {
	// Beam is the beam width; 1 is greedy search.
	Beam int `json:"beam,omitempty"`
	// MaxTokens caps the tokens generated, as max_new_tokens does in Transformers.
	MaxTokens int `json:"max_tokens,omitempty"`
}

// A Result is the translation of one Request.
type Result struct {
	// Text is the whole translation, with any forced prefix.
	Text string `json:"text"`
	// Tokens holds what the model chose after the prefix, with the end token.
	// It is nil if the backend gives no probabilities.
	Tokens []Token `json:"tokens,omitempty"`
	// Cut is set if the translation reached the token limit before it ended.
	Cut bool  `json:"cut,omitempty"`
	Err error `json:"-"`
}

// A Token is one step of a translation.
type Token struct {
	// Text is the token as it reads, with any leading space. It is empty for the end token.
	Text string `json:"text"`
	// LogProb is the natural logarithm of its probability.
	LogProb float32 `json:"log_prob"`
	// Unknown marks the model's unknown token, which leaves a hole in the text.
	Unknown bool `json:"unknown,omitempty"`
}
