package lineup

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"xinfotabs/langs"
	"xinfotabs/translate/server"
)

// languagePrefix matches the LANG= of a flag's value, but not a folder such as runs/lr=0.1.
var languagePrefix = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9_-]*)=(.*)$`)

func readFlags(options Options) (source, error) {
	s := source{
		layer:     layer{Beam: options.Beam, MaxTokens: options.MaxTokens, Precision: options.Precision},
		Preset:    options.Preset,
		Tagger:    options.Tagger,
		Scorers:   map[string]string{},
		languages: map[langs.Language]layer{},
	}
	for _, flag := range []struct {
		name   string
		values []string
		field  func(*layer) *string
	}{
		{"--model", options.Models, func(l *layer) *string { return &l.Model }},
		{"--backend", options.Backends, func(l *layer) *string { return &l.Backend }},
		{"--back-model", options.BackModels, func(l *layer) *string { return &l.BackModel }},
	} {
		for _, value := range flag.values {
			if err := s.set(flag.field, value, flag.name == "--backend"); err != nil {
				return source{}, fmt.Errorf("%s: %w", flag.name, err)
			}
		}
	}
	for _, value := range options.Scorers {
		name, model, _ := strings.Cut(value, "=")
		s.Scorers[name] = model
	}
	return s, s.check()
}

// cutLanguage parts a value of the form [LANG=]VALUE. The tag is empty if there is none.
func cutLanguage(value string, isBackend bool) (tag, rest string) {
	parts := languagePrefix.FindStringSubmatch(value)
	if parts == nil || (isBackend || strings.Contains(value, "://")) && (slices.Contains(server.Kinds(), parts[1]) || !languagePrefix.MatchString(parts[2]) && !isLanguage(parts[1])) {
		return "", value
	}
	return parts[1], parts[2]
}

// set stores a value in the layer that it is for.
func (s *source) set(field func(*layer) *string, value string, isBackend bool) error {
	tag, rest := cutLanguage(value, isBackend)
	if tag == "" {
		return setOnce(field(&s.layer), value, isBackend)
	}
	language, err := langs.Parse(tag)
	if err != nil {
		return err
	}
	l := s.languages[language]
	err = setOnce(field(&l), rest, isBackend)
	s.languages[language] = l
	return err
}

// For leaves the flags' values that apply to one language, without their LANG=.
func (o Options) For(to langs.Language) Options {
	own := func(values []string, isBackend bool) (kept []string) {
		for _, value := range values {
			tag, rest := cutLanguage(value, isBackend)
			if language, err := langs.Parse(tag); tag == "" || language == to {
				kept = append(kept, rest)
			} else if err != nil {
				kept = append(kept, value) // Choose reports it.
			}
		}
		return kept
	}
	o.Models, o.Backends, o.BackModels = own(o.Models, false), own(o.Backends, true), own(o.BackModels, false)
	return o
}

func isLanguage(tag string) bool {
	_, err := langs.Parse(tag)
	return err == nil
}

// setOnce lets a backend be given again, with another URL of the same kind.
func setOnce(field *string, value string, isBackend bool) error {
	switch kind, urls, _ := strings.Cut(value, "="); {
	case value == "":
		return errors.New("the value is empty: give one, or leave the flag out")
	case isBackend && strings.HasPrefix(*field, kind+"="):
		value = *field + "," + urls
	case *field != "" && *field != value:
		return errors.New("given twice for the same languages: put LANG= before each, as in de=")
	}
	*field = value
	return nil
}
