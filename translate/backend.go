// Package translate is the seam between a program and whatever translates text.
//
// Open a [Backend] with package translate/builtin, for the engine, or translate/server, for servers
// and hosted APIs. Then call [All], which batches any number of requests, and look at the Err and
// Cut of each [Result]. A [Budget] caps what servers may bill.
//
// To plug in a translator of your own, implement Backend and test it with translatetest.Conform.
package translate

import (
	"context"
	"errors"
)

// These errors of Translate will not mend by trying again.
var (
	// ErrKey means that the server wants a key, or another one.
	ErrKey = errors.New("the key was refused")
	// ErrQuota means that the account at the provider has nothing left.
	ErrQuota = errors.New("the quota is spent")
	// ErrBudget means that the next text might cost more than a Budget has left.
	ErrBudget = errors.New("the budget is spent")
)

// ErrUnfinished is the Err of each request that a failed Translate did not get done.
var ErrUnfinished = errors.New("not translated, as its batch failed")

// A Backend translates text in one direction, fixed when it was opened.
// It is safe for concurrent use.
type Backend interface {
	// Translate gives one result for each request, in the same order. A fault in one
	// request is that result's Err; the error return means that the backend cannot go on.
	// The results are then nil, or else one for each request, of which those whose Err is not
	// ErrUnfinished are good, and may have been paid for.
	// Once ctx has ended, the error wraps ctx.Err.
	//
	// A batch may be empty, larger than Info.BatchSize, or a repeat, and is left as it was.
	// A result does not depend on its batch mates. A blank text with no Prefix gives an empty one.
	Translate(ctx context.Context, batch []Request) ([]Result, error)

	// Info is the same on every call, and does no work.
	Info() Info

	// Close frees the model or the connections. It may be called more than once.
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
	// ReadsContext tells whether a request's Context and Hints can change its result.
	ReadsContext bool
	// Unit is what a Result's Cost counts. It is empty for the built-in engine, which is free.
	Unit Unit
	// BatchSize is the most requests that one call should hold, and Concurrency the most calls
	// that should run at once. Both are 1 at least.
	BatchSize, Concurrency int
}

// A Request is one text to translate.
type Request struct {
	Text string `json:"text"`
	// Prefix is how the translation must begin. See Info.HonoursPrefix.
	Prefix string `json:"prefix,omitempty"`
	// Terms must stand in the translation. See Info.HonoursTerms.
	Terms  []string `json:"terms,omitempty"`
	Search Search   `json:"search"`
	// Context and Hints only advise. Leave them out unless Info.ReadsContext.
	Context Context `json:"context,omitzero"`
	Hints   []Hint  `json:"hints,omitempty"`
}

// Context says where in a table a text stands. Any field may be empty.
type Context struct {
	Title    string `json:"title,omitempty"`
	Category string `json:"category,omitempty"`
	Key      string `json:"key,omitempty"`
}

// A Hint is the settled rendering of a name or term in a request's text.
type Hint struct {
	Source    string `json:"source"`
	Rendering string `json:"rendering"`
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
	Cut bool `json:"cut,omitempty"`
	// Cost is this text's share, in Info.Unit, of every attempt that may have been billed.
	// A result with an Err can have one too.
	Cost int64 `json:"cost,omitempty"`
	// Err is why this text alone has no translation.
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
