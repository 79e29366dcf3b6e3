package repair

import (
	"cmp"
	"slices"
	"strings"

	"xinfotabs/linearize"
	"xinfotabs/translate"
)

// A try is one way to put a text, or a piece of one, to the backend.
type try struct {
	line    linearize.Line
	request translate.Request
	// hidden holds what each stand-in in the line stands for.
	hidden standIns
	// written is set, and there is no request, if no model is needed.
	written string
}

func (t Translator) newTry(line linearize.Line, prefix string, hidden standIns, leastBeam int) try {
	if t.Style.NoCategory && len(line.Frame) > 0 {
		if _, rest, _ := strings.Cut(prefix, "|"); line.Frame[:1].String() != "" {
			prefix = strings.TrimSpace(rest)
		}
		line.Frame = line.Frame[1:]
	}
	request := translate.Request{Text: line.String(), Prefix: prefix, Search: t.Search}
	if beam := cmp.Or(request.Search.Beam, retryBeam); beam < leastBeam {
		request.Search.Beam = leastBeam
	}
	// No translation has more tokens than its source has bytes, so a loop can be stopped early.
	if request.Search.MaxTokens == 0 && t.Backend.Info().HonoursTerms {
		request.Search.MaxTokens = 24 + len(strings.TrimSpace(line.Text))
	}
	return try{line: line, request: request, hidden: hidden}
}

// advised adds where the text stands and how its terms read, for a backend that can use them.
func (t Translator) advised(request translate.Request, u Unit) translate.Request {
	if !t.Backend.Info().ReadsContext {
		return request
	}
	if len(u.Frame) > 0 && !t.Style.NoCategory {
		request.Context.Category = u.Frame[0]
	}
	if u.isValue() {
		request.Context.Key = u.Frame[1]
	}
	for _, term := range u.Terms {
		hint := translate.Hint{Source: u.Text[term.Start:term.End], Rendering: term.Rendering}
		if term.Kind != Opaque && term.Kind != Free && strings.Contains(request.Text, hint.Source) && !slices.Contains(request.Hints, hint) {
			request.Hints = append(request.Hints, hint)
		}
	}
	return request
}
