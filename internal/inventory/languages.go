// Package inventory tells which models each language would use, and looks after those in the cache.
package inventory

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/lineup"
	"xinfotabs/langs"
	"xinfotabs/langs/glossary"
	"xinfotabs/langs/numeral"
	"xinfotabs/langs/words"
)

// A Survey lists languages with the models that a build would try.
type Survey struct {
	Languages []Language `json:"languages"`
	// fallbacks has every model printed, and not only the first.
	fallbacks bool
}

// A Language has its models with the first choice first.
type Language struct {
	Tag         string `json:"lang"`
	Name        string `json:"name"`
	Script      string `json:"script"`
	RightToLeft bool   `json:"right_to_left"`
	// Support names what it has besides models.
	Support []string `json:"support"`
	Models  []Model  `json:"models"`
	// Hypotheses is set only if they have a model of their own.
	Hypotheses Model   `json:"hypothesis_model,omitzero"`
	Back       []Model `json:"back_models"`
}

// A Model has a size and a licence if it is one of those that languages list.
type Model struct {
	Name    string `json:"model"`
	Bytes   int64  `json:"bytes,omitempty"`
	Licence string `json:"licence,omitempty"`
}

// Languages surveys those given, or else all that are listed or in the config. It does not ask the hub.
func Languages(options lineup.Options, from langs.Language, to []langs.Language) (*Survey, error) {
	outlooks, err := lineup.Survey(options, from, to)
	if err != nil {
		return nil, err
	}
	survey := &Survey{fallbacks: len(to) > 0}
	for _, o := range outlooks {
		survey.Languages = append(survey.Languages, Language{
			Tag: o.To.String(), Name: o.To.Name(), Script: o.To.Script(), RightToLeft: o.To.RightToLeft(), Support: support(from, o.To),
			Models: describeAll(o.Tables), Hypotheses: describe(o.Hypotheses), Back: describeAll(o.Back),
		})
	}
	return survey, nil
}

func support(from, to langs.Language) []string {
	has := []string{}
	if glossary.Has(from, to) {
		has = append(has, "glossary")
	}
	if numeral.HasFormats(to) {
		has = append(has, "formats")
	}
	if !words.For(to).Negations.Empty() {
		has = append(has, "checks")
	}
	return has
}

func describe(name string) Model {
	listed, _ := langs.LookupModel(name)
	return Model{name, listed.Bytes, listed.Licence}
}

func describeAll(names []string) []Model {
	models := make([]Model, len(names))
	for i, name := range names {
		models[i] = describe(name)
	}
	return models
}

// Print writes the survey as a table for people.
func (s *Survey) Print(w io.Writer) error {
	lines := []string{"tag\tlanguage\tscript\tsupport\tmodel\tsize\tlicence\tback model"}
	row := func(model Model, back string, start ...string) {
		size := "-"
		if model.Bytes > 0 {
			size = humanize.Bytes(uint64(model.Bytes))
		}
		lines = append(lines, strings.Join(slices.Concat(start, []string{cmp.Or(model.Name, "-"), size, cmp.Or(model.Licence, "-"), back}), "\t"))
	}
	for _, l := range s.Languages {
		script, support := l.Script, cmp.Or(strings.Join(l.Support, ","), "-")
		if l.RightToLeft {
			script += " rtl"
		}
		row(nth(l.Models, 0), cmp.Or(nth(l.Back, 0).Name, "-"), l.Tag, l.Name, script, support)
		if l.Hypotheses.Name != "" {
			row(l.Hypotheses, "", "", "  hypotheses", "", "")
		}
		for i := 1; s.fallbacks && i < max(len(l.Models), len(l.Back)); i++ {
			row(nth(l.Models, i), nth(l.Back, i).Name, "", "  or else", "", "")
		}
	}
	notes := []string{"support is what a language has besides models: a glossary, date and number formats, and tested checks"}
	if slices.ContainsFunc(s.Languages, func(l Language) bool { return len(l.Models) == 0 }) {
		notes = append(notes, "where the model is -, none is listed or the hub refused them in the last day: name one with --model or --backend, or ask again with --repin")
	}
	return output.PrintTables(w, lines, notes)
}

func nth(models []Model, n int) Model {
	if n < len(models) {
		return models[n]
	}
	return Model{}
}
