package lineup

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"xinfotabs/internal/textfile"
	"xinfotabs/langs"
)

const configVersion = 1

func readConfig(path string) (source, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return source{}, err
	}
	s, err := parseConfig(text, filepath.Dir(path))
	if err != nil {
		return source{}, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// parseConfig reads a config file that lies in dir.
func parseConfig(text, dir string) (source, error) {
	var file struct {
		source
		Version   int              `toml:"version"`
		Languages map[string]layer `toml:"languages"`
	}
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&file)
	unknown, hasUnknown := errors.AsType[*toml.StrictMissingError](err)
	malformed, isMalformed := errors.AsType[*toml.DecodeError](err)
	switch {
	case file.Version > configVersion:
		return source{}, fmt.Errorf("version %d is newer than this program reads (%d): upgrade xinfotabs", file.Version, configVersion)
	case hasUnknown:
		line, _ := unknown.Errors[0].Position()
		return source{}, fmt.Errorf("line %d: unknown key %q: docs/reference/models.md lists the keys", line, strings.Join(unknown.Errors[0].Key(), "."))
	case isMalformed:
		line, _ := malformed.Position()
		// The rest of a type error is about Go's types.
		reason, _, _ := strings.Cut(err.Error(), " into struct field")
		return source{}, fmt.Errorf("line %d: %s; write names in quotes and numbers without, as docs/reference/models.md shows", line, reason)
	case err != nil:
		return source{}, err
	case file.Version != configVersion:
		return source{}, fmt.Errorf("start the file with `version = %d`", configVersion)
	}

	s := file.source
	s.layer, s.Tagger = s.within(dir), within(dir, s.Tagger)
	for name, model := range s.Scorers {
		s.Scorers[name] = within(dir, model)
	}
	s.languages = map[langs.Language]layer{}
	for tag, l := range file.Languages {
		language, err := langs.Parse(tag)
		if err != nil {
			return source{}, err
		}
		if _, twice := s.languages[language]; twice {
			return source{}, fmt.Errorf("two sections are for %s: merge them", language)
		}
		s.languages[language] = l.within(dir)
	}
	return s, s.check()
}

func (l layer) within(dir string) layer {
	l.BackModel = within(dir, l.BackModel)
	if l.Backend == "" {
		l.Model, l.HypothesisModel = within(dir, l.Model), within(dir, l.HypothesisModel)
	}
	return l
}

// within reads a folder that starts with a dot as relative to dir, and leaves other names alone.
func within(dir, model string) string {
	if !strings.HasPrefix(model, ".") {
		return model
	}
	path, err := filepath.Abs(filepath.Join(dir, model))
	if err != nil {
		return model
	}
	return path
}
