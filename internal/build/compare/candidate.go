package compare

import (
	"fmt"

	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/misuse"
	"xinfotabs/langs"
)

// A candidate is a model or else a backend. With neither, it is the language's default.
type candidate struct {
	model, backend string
	style          repair.Style
	name           string
}

func (o Options) candidates(to langs.Language) ([]candidate, error) {
	var translators, all []candidate
	for _, model := range o.Build.Models.For(to).Models {
		translators = append(translators, candidate{model: model, name: model})
	}
	for _, backend := range o.Build.Models.For(to).Backends {
		translators = append(translators, candidate{backend: backend, name: lineup.ShownBackend(backend)})
	}
	if !o.Linearizations {
		if len(translators) < 2 {
			return nil, misuse.Errorf("give %s two or more candidates, each with --model or --backend, or give --linearizations", to)
		}
		return translators, nil
	}
	if len(translators) == 0 {
		translators = []candidate{{name: "default"}}
	}
	for _, c := range translators {
		for _, style := range repair.Styles() {
			all = append(all, candidate{c.model, c.backend, style, fmt.Sprintf("%s, %s", c.name, style)})
		}
	}
	return all, nil
}

// models leaves the candidate as the only translator that the flags name.
func (c candidate) models(flags lineup.Options, to langs.Language) lineup.Options {
	own := flags.For(to)
	own.Models, own.Backends = nil, nil
	if c.model != "" {
		own.Models = []string{c.model}
	}
	if c.backend != "" {
		own.Backends = []string{c.backend}
	}
	return own
}
