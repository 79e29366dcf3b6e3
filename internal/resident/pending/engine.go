// Package engine stands in for internal/engine until that exists. It runs no model.
package engine

import (
	"context"
	"errors"

	"xinfotabs/internal/engine/hub"
	"xinfotabs/langs"
)

type Precision string

const (
	Int8        Precision = "int8"
	Float32     Precision = "float32"
	Version               = 0
	DefaultBeam           = 4
)

var errPending = errors.New("the built-in engine is not written yet")

type (
	Translator struct{}
	Direction  struct{}
	Encoder    struct{}
	Job        struct {
		Text, Prefix    string
		Beam, MaxTokens int
	}
	Output struct {
		Text   string
		Tokens []Token
		Cut    bool
		Err    error
	}
	Token struct {
		Text    string
		LogProb float32
		Unknown bool
	}
	Vectors struct {
		Count, Width int
		Data         []float32
	}
)

func OpenTranslator(context.Context, hub.Model, Precision) (*Translator, error) {
	return nil, errPending
}
func OpenEncoder(context.Context, hub.Model, Precision) (*Encoder, error) { return nil, errPending }
func (*Translator) Close() error                                          { return nil }
func (*Translator) Direction(_, _ langs.Language) (*Direction, error)     { return nil, errPending }
func (*Direction) Translate(context.Context, []Job) ([]Output, error)     { return nil, errPending }
func (*Direction) Force(context.Context, []string, []string) ([]Output, error) {
	return nil, errPending
}
func (*Encoder) Close() error                                         { return nil }
func (*Encoder) Layers() int                                          { return 0 }
func (*Encoder) Embed(context.Context, []string) ([][]float32, error) { return nil, errPending }
func (*Encoder) TokenVectors(context.Context, []string, int) ([]Vectors, error) {
	return nil, errPending
}
func Similarities(_, _ Vectors) []float32 { return nil }
