// Package attempt translates linearized lines, and tries plainer forms of those that fail.
package attempt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"xinfotabs/linearize"
	"xinfotabs/translate"
)

// version changes whenever the same replies may lead to another Outcome.
const version = 1

var errCut = errors.New("the translation reached the token limit")

// A Unit is a line to translate.
type Unit struct {
	linearize.Line
	// Prefix is the settled translation of the line's frame, for a backend that honours one.
	Prefix string `json:"prefix,omitempty"`
}

// An Outcome is what became of a Unit. It has a Text or else a Fault.
type Outcome struct {
	Text string `json:"text,omitempty"`
	// Retried is set if the first form failed.
	Retried bool `json:"retried,omitempty"`
	// Unknown is set if the model wrote its unknown token, which leaves a hole in Text.
	Unknown bool `json:"unknown,omitempty"`
	// Fault says why the last form failed.
	Fault string `json:"fault,omitempty"`
	// Rejected is set if Fault is the backend's own error, and no verdict on a reply.
	Rejected bool `json:"rejected,omitempty"`
}

// A form gives a unit as pieces whose translations, joined, are the unit's. It gives none
// if it has nothing new to try.
type form func(Unit) []Unit

var forms = []form{marked, bare, betweenMarks}

func marked(unit Unit) []Unit { return []Unit{unit} }

func bare(unit Unit) []Unit { return []Unit{{Line: linearize.Line{Text: unit.Text}}} }

// betweenMarks keeps a text's own quotes and pipes away from a model that loses them.
func betweenMarks(unit Unit) []Unit {
	var pieces []Unit
	for _, text := range linearize.Pieces(unit.Text) {
		pieces = append(pieces, Unit{Line: linearize.Line{Text: text}})
	}
	if len(pieces) == 1 {
		return nil
	}
	return pieces
}

// A Translator is a backend with its settings.
type Translator struct {
	Backend translate.Backend
	Search  translate.Search
}

// Signature covers all that decides an Outcome besides its Unit.
func (t Translator) Signature() string {
	return fmt.Sprintf("attempt:%d|linearize:%d|beam:%d|max_tokens:%d|%s", version, linearize.Version, t.Search.Beam, t.Search.MaxTokens, t.Backend.Info().Signature)
}

// Translate gives the outcome of each unit, in order.
func (t Translator) Translate(ctx context.Context, units []Unit) ([]Outcome, error) {
	outcomes := make([]Outcome, len(units))
	for round, form := range forms {
		pieces := make([][]Unit, len(units))
		var requests []translate.Request
		for i, unit := range units {
			if round == 0 || outcomes[i].Fault != "" {
				pieces[i] = form(unit)
			}
			for _, piece := range pieces[i] {
				if linearize.Translatable(piece.Text) {
					requests = append(requests, translate.Request{Text: piece.String(), Prefix: piece.Prefix, Search: t.Search})
				}
			}
		}
		results, err := translate.All(ctx, t.Backend, requests, nil)
		if err != nil {
			return nil, err
		}
		for i := range units {
			if pieces[i] != nil {
				outcomes[i], results = read(pieces[i], results)
				outcomes[i].Retried = round > 0
			}
		}
	}
	return outcomes, nil
}

// read takes one result for each translatable piece, and gives back the rest.
func read(pieces []Unit, results []translate.Result) (Outcome, []translate.Result) {
	var outcome, failure Outcome
	for _, piece := range pieces {
		if !linearize.Translatable(piece.Text) {
			outcome.Text += piece.Text
			continue
		}
		result := results[0]
		results = results[1:]
		text, err := piece.Read(result.Text, piece.Prefix)
		switch {
		case result.Err != nil:
			failure = Outcome{Fault: result.Err.Error(), Rejected: true}
		case result.Cut:
			failure = Outcome{Fault: errCut.Error()}
		case err != nil:
			failure = Outcome{Fault: err.Error()}
		}
		outcome.Text += text
		outcome.Unknown = outcome.Unknown || slices.ContainsFunc(result.Tokens, func(token translate.Token) bool { return token.Unknown })
	}
	if failure != (Outcome{}) {
		return failure, results
	}
	outcome.Text = strings.TrimSpace(outcome.Text)
	return outcome, results
}
