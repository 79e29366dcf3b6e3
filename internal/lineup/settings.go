package lineup

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"xinfotabs/internal/misuse"
	"xinfotabs/langs"
	"xinfotabs/quality"
	"xinfotabs/translate/builtin"
	"xinfotabs/translate/server"
)

// A layer is what one source, such as the flags or a config file, says of one language or of all.
type layer struct {
	Model           string `toml:"model"`
	HypothesisModel string `toml:"hypothesis_model"`
	Backend         string `toml:"backend"`
	// KeyEnv names the environment variable that holds Backend's key.
	KeyEnv    string `toml:"key_env"`
	BackModel string `toml:"back_model"`
	Beam      int    `toml:"beam"`
	MaxTokens int    `toml:"max_tokens"`
	Precision string `toml:"precision"`
}

// A source is all that the flags or a config file say.
type source struct {
	layer
	Preset  string            `toml:"preset"`
	Tagger  string            `toml:"tagger"`
	Scorers map[string]string `toml:"scorers"`

	languages map[langs.Language]layer
}

// Limits past which a search is surely a mistake, and would take very long.
const (
	maxBeam   = builtin.MaxBeam
	maxTokens = 1 << 16
)

func (l layer) check() error {
	back, _ := asServer(l.BackModel)
	for _, backend := range []string{l.Backend, back} {
		if _, err := parseAddress(backend, server.Kinds()); backend != "" && err != nil {
			return err
		}
	}
	switch {
	case l.KeyEnv != "" && l.Backend == "":
		return errors.New("key_env needs a backend beside it")
	case l.Beam < 0 || l.Beam > maxBeam:
		return fmt.Errorf("beam is %d: give 1 to %d", l.Beam, maxBeam)
	case l.MaxTokens < 0 || l.MaxTokens > maxTokens:
		return fmt.Errorf("max tokens is %d: give 1 to %d", l.MaxTokens, maxTokens)
	case !slices.Contains([]string{"", int8Precision, float32Precision}, l.Precision):
		return fmt.Errorf("unknown precision %q: use int8 or float32", l.Precision)
	}
	return nil
}

func (s source) check() error {
	if s.Preset != "" && s.Preset != paperPreset && s.Preset != fastPreset {
		return fmt.Errorf("unknown preset %q: use %s or %s", s.Preset, paperPreset, fastPreset)
	}
	for name, model := range s.Scorers {
		switch {
		case name == quality.Likelihood:
			return errors.New("likelihood comes from the translation model: name that as the model, not as a scorer")
		case !slices.Contains(quality.Names(), name) || model == "":
			return fmt.Errorf("scorer %q is not SCORE=MODEL, where SCORE is paraphrase, multilingual or bertscore", name)
		}
	}
	for language, l := range s.languages {
		if err := l.check(); err != nil {
			return fmt.Errorf("%s: %w", language, err)
		}
	}
	return s.layer.check()
}

// settings are the flags and the config file together.
type settings struct{ flags, config source }

func readSettings(options Options) (s settings, err error) {
	if s.flags, err = readFlags(options); err != nil {
		return s, misuse.Mark(err)
	}
	if options.Config != "" {
		s.config, err = readConfig(options.Config)
	}
	return s, err
}

// of merges what is said of a language. Flags come before the file, and within each the
// language's own word before the general one. The translator is taken whole from the first
// layer that names any part of it, so that a server never gets another layer's model or key.
func (s settings) of(to langs.Language) layer {
	var merged layer
	for _, l := range []layer{s.flags.languages[to], s.flags.layer, s.config.languages[to], s.config.layer} {
		if merged.Model == "" && merged.Backend == "" {
			merged.Model, merged.Backend, merged.KeyEnv = l.Model, l.Backend, l.KeyEnv
			merged.HypothesisModel = cmp.Or(merged.HypothesisModel, l.HypothesisModel)
		}
		merged.BackModel = cmp.Or(merged.BackModel, l.BackModel)
		merged.Beam = cmp.Or(merged.Beam, l.Beam)
		merged.MaxTokens = cmp.Or(merged.MaxTokens, l.MaxTokens)
		merged.Precision = cmp.Or(merged.Precision, l.Precision)
	}
	return merged
}
