package lineup

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"xinfotabs/langs"
)

// An Outlook is what Choose would try for one language. Each list has the first choice first.
type Outlook struct {
	To           langs.Language
	Tables, Back []string
	// Hypotheses is set only if it differs from the first of Tables.
	Hypotheses string
}

// Survey tells what Choose would try, without asking the hub; it leaves out models that the hub
// refused lately. With no language given, it covers those that are listed or in the config.
func Survey(options Options, from langs.Language, to []langs.Language) ([]Outlook, error) {
	s, err := readSettings(options)
	if err != nil {
		return nil, err
	}
	if len(to) == 0 {
		to = slices.AppendSeq(slices.AppendSeq(langs.All(), maps.Keys(s.config.languages)), maps.Keys(s.flags.languages))
		slices.SortFunc(to, func(a, b langs.Language) int { return strings.Compare(a.String(), b.String()) })
		to = slices.DeleteFunc(slices.Compact(to), func(l langs.Language) bool { return l == from })
	}
	candidates := func(named string, from, to langs.Language) []string {
		if named != "" {
			return []string{named}
		}
		return slices.DeleteFunc(rankedNames(from, to), refusals{ignored: options.Repin}.has)
	}
	var outlooks []Outlook
	for _, language := range to {
		said, _ := s.withPreset(s.of(language), from, language)
		outlook := Outlook{
			To:     language,
			Tables: candidates(Pin{Model: said.Model, Backend: said.Backend}.String(), from, language),
			Back:   candidates(said.BackModel, language, from.AsSource()),
		}
		if cmp.Or(said.HypothesisModel, said.Model) != said.Model {
			outlook.Hypotheses = said.HypothesisModel
		}
		outlooks = append(outlooks, outlook)
	}
	return outlooks, nil
}

func rankedNames(from, to langs.Language) (names []string) {
	for _, model := range langs.Ranked(from, to) {
		names = append(names, model.Name)
	}
	return names
}
