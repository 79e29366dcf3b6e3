// Package server translates on MT servers and hosted APIs, and gets sentence vectors from
// embedding servers.
//
// [Open] gives a [translate.Backend] for any of the [Kinds], which retries, times out, spreads calls
// over URLs and finds the one text that spoils a batch. [OpenEmbedder] gives a model for the cosine
// scores of package quality. Keys come from the environment only; see [Options].
package server

import (
	"maps"
	"slices"
	"time"

	"xinfotabs/translate"
	"xinfotabs/translate/internal/remote"
)

// Traits say which settings a kind of server honours.
type Traits struct{ TakesModel, TakesBeam, TakesMaxTokens bool }

// A service is what it takes to call one kind of server.
type service struct {
	credentials []credential
	keyHeader   string
	rules       []remote.Rule
	unit        translate.Unit
	timeouts    remote.Timeouts
	// texts and bytes are the most in one call, and concurrency is the default for each URL.
	texts, bytes, concurrency int
	// survey asks a server what it has. It is nil if the protocol has no free way to ask.
	survey func(*remote.Call) (listing, error)
}

// A provider is a service that translates.
type provider struct {
	Traits
	service
	// longest, if set, is the most bytes of a text that the server takes whole.
	longest int
	// spell gives the codes that a language may go by, best first.
	spell speller
	// polyglot is set if a server that lists no directions has the reverse of each that it has.
	polyglot bool
	// adapt, if set, fits a backend to its model before its codes are settled.
	adapt func(*backend)
	// wire makes the protocol of a backend whose model and codes are settled.
	wire func(*backend) protocol
}

// A protocol turns a batch into an exchange with a server.
type protocol interface {
	// plan gives the most that an attempt can cost, and the attempt, which gives a reply for each request.
	plan(batch []translate.Request) (most int64, attempt func(*remote.Call) ([]reply, error))
}

// A reply is a server's translation of one text. It is cut if it met the model's token limit.
type reply struct {
	text string
	cut  bool
}

var providers = map[string]func() provider{
	"apertium": apertium, "azure": azure, "deepl": deepL, "easynmt": easyNMT, "google": google,
	"huggingface": huggingFace, "libretranslate": libreTranslate, "openai": chatModel, "opusmt": opusMT,
}

// Kinds lists the kinds of server that translate.
func Kinds() []string { return slices.Sorted(maps.Keys(providers)) }

// TraitsOf reports false for a kind that is not in Kinds.
func TraitsOf(kind string) (Traits, bool) {
	if providers[kind] == nil {
		return Traits{}, false
	}
	return providers[kind]().Traits, true
}

// Giving up on a hosted API may mean paying twice, so it gets longer than Azure's stated worst of 15 s.
var (
	hostedTimeouts = remote.Timeouts{First: 30 * time.Second, Least: 20 * time.Second}
	ownTimeouts    = remote.Timeouts{First: 20 * time.Second, Least: 5 * time.Second}
	// loadingTimeouts are for servers that load or download a model on its first use.
	loadingTimeouts = remote.Timeouts{First: time.Minute, Least: 5 * time.Second}
)

const bearer = "Authorization: Bearer"

type object = map[string]any
