package glossary

import (
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"xinfotabs/langs"
)

// The groups of keys under which CLDR's names apply.
const (
	countryGroup  = "@country"
	placeGroup    = "@place"
	languageGroup = "@language"
	// Under a place that need not be a country, a name in this group is as likely a state.
	ambiguousGroup = "@ambiguous"
)

// nameGroup has the keys under which nothing with a capital is an ordinary word.
const nameGroup = "@name"

// namers write the names of countries and languages in one language, from Unicode CLDR.
type namers struct{ regions, languages display.Namer }

// namersFor gives nil for a language that CLDR lacks, where display would use a neighbour.
func namersFor(l langs.Language) *namers {
	tag := language.Make(l.AsSource().String())
	if !slices.Contains(display.Supported.Tags(), tag) {
		return nil
	}
	n := &namers{display.Regions(tag), display.Languages(tag)}
	if n.regions == nil || n.languages == nil {
		return nil
	}
	return n
}

// names finds countries and languages by their folded names.
type names struct {
	regions   map[string]language.Region
	languages map[string]language.Base
}

func namesIn(l langs.Language) names {
	found := names{map[string]language.Region{}, map[string]language.Base{}}
	n := namersFor(l)
	if n == nil {
		return found
	}
	for _, region := range display.Values.Regions() {
		if name := n.regions.Name(region); name != "" && region.Canonicalize() == region {
			found.regions[fold(name)] = region
		}
	}
	for _, base := range display.Values.BaseLanguages() {
		name := fold(n.languages.Name(base))
		if _, taken := found.languages[name]; name != "" && !taken {
			found.languages[name] = base
		}
	}
	return found
}

// name gives the local name of a country or a language, if the key's scopes call for one.
func (b builtin) name(scopes []string, text string) string {
	if b.namers == nil {
		return ""
	}
	text = fold(text)
	if slices.Contains(scopes, languageGroup) {
		if base, ok := b.names().languages[text]; ok {
			return b.namers.languages.Name(base)
		}
	}
	if slices.Contains(scopes, countryGroup) ||
		slices.Contains(scopes, placeGroup) && !slices.Contains(b.groups[text], ambiguousGroup) {
		if region, ok := b.names().regions[text]; ok {
			return b.namers.regions.Name(region)
		}
	}
	return ""
}
