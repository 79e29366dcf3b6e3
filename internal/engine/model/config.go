package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/engine/tensor"
	"xinfotabs/internal/textfile"
)

// ReadJSON reads one of a model's settings files into v.
func ReadJSON(dir, name string, v any) error {
	text, err := textfile.Read(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(text), v); err != nil {
		return fmt.Errorf("%s is malformed (%w): correct it, or download it again", name, err)
	}
	return nil
}

// families reads each model_type's own keys. Their defaults are those of Transformers.
var families = map[string]func(dir string, a *Architecture) error{
	"t5":      readT5,
	"marian":  readBART,
	"m2m_100": readBART,
	"mbart":   readBART,
	"bart":    readBART,

	"bert":        readBERT,
	"roberta":     readBERT,
	"xlm-roberta": readBERT,
	"mpnet":       readBERT,
}

// ReadArchitecture reads the config.json in a model's folder.
func ReadArchitecture(dir string) (*Architecture, error) {
	var config struct {
		Type string `json:"model_type"`
	}
	if err := ReadJSON(dir, "config.json", &config); err != nil {
		return nil, err
	}
	read, ok := families[config.Type]
	if !ok {
		return nil, fmt.Errorf("config.json has model_type %q, but the engine runs only %s: choose such a model, or use a server through --backend",
			config.Type, strings.Join(slices.Sorted(maps.Keys(families)), ", "))
	}
	a := &Architecture{Type: config.Type}
	if err := read(dir, a); err != nil {
		return nil, err
	}
	if err := cmp.Or(a.check(), a.readLabels(dir)); err != nil {
		return nil, fmt.Errorf("%w: correct it, or download it again", err)
	}
	return a, nil
}

func (a *Architecture) setActivation(name string) error {
	activation, ok := map[string]tensor.Activation{
		"relu": tensor.ReLU, "gelu": tensor.GELU, "swish": tensor.Swish, "silu": tensor.Swish,
		"gelu_new": tensor.GELUTanh, "gelu_fast": tensor.GELUTanh, "gelu_pytorch_tanh": tensor.GELUTanh,
	}[name]
	if !ok {
		return fmt.Errorf("config.json names the activation %q, which the engine lacks: choose another model", name)
	}
	a.Activation = activation
	return nil
}

// check refuses sizes that no real model has, before anything is allocated by them.
func (a *Architecture) check() error {
	within := func(what string, value, least, most int) error {
		if value < least || value > most {
			return fmt.Errorf("config.json gives %d for the %s, which must be from %d to %d", value, what, least, most)
		}
		return nil
	}
	shape := func(s Shape) error {
		return cmp.Or(within("layers", s.Layers, 1, 256), within("feed-forward width", s.Inner, 1, 1<<17),
			within("vocabulary", s.Vocabulary, 1, 1<<22), within("heads", s.Heads.Count, 1, 256), within("head size", s.Heads.Size, 1, 1024))
	}
	err := cmp.Or(within("width", a.Width, 4, 1<<14), within("positions", a.Positions.Limit, 3, 1<<14), shape(a.Encoder))
	if a.Translates() {
		err = cmp.Or(err, shape(a.Decoder))
	}
	if a.names.positionBias != "" {
		err = cmp.Or(err, within("position buckets", a.Positions.Buckets, 4, 1024),
			within("greatest distance", a.Positions.MaxDistance, a.Positions.Buckets/2+1, 1<<20))
	}
	if err == nil && a.Positions.Table >= MarianSinusoids && a.Width%2 == 1 {
		return errors.New("config.json gives an odd width, which sinusoidal positions cannot fill")
	}
	return err
}

// Translates tells whether the model has a decoder.
func (a *Architecture) Translates() bool { return a.names.cross != attentionNames{} }

func evenHeads(width, count int) tensor.Heads {
	return tensor.Heads{Count: count, Size: width / max(count, 1)}
}
