package server

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/pool"

	"xinfotabs/translate"
	"xinfotabs/translate/internal/remote"
)

// An embedding is a service that gives a vector for each text.
type embedding struct {
	service
	call func(call *remote.Call, model string, texts []string) ([][]float32, error)
}

var embeddings = map[string]func() embedding{"openai": openAIEmbedding, "tei": teiEmbedding}

// EmbedderKinds lists the kinds of server that give sentence vectors.
func EmbedderKinds() []string { return slices.Sorted(maps.Keys(embeddings)) }

// An Embedder is a quality.Embedder on a server.
type Embedder struct {
	*connection
	kind string
	call func(*remote.Call, string, []string) ([][]float32, error)
}

// OpenEmbedder checks that a server answers. It ignores the options' languages.
func OpenEmbedder(ctx context.Context, options Options) (*Embedder, error) {
	if embeddings[options.Kind] == nil {
		return nil, fmt.Errorf("unknown kind of embedding server %q: use %s", options.Kind, strings.Join(EmbedderKinds(), " or "))
	}
	e := embeddings[options.Kind]()
	c, err := connect(ctx, options, e.service)
	if err != nil {
		return nil, err
	}
	return &Embedder{c, options.Kind, e.call}, nil
}

// Model is the name that was given or that the server has. It may be empty.
func (e *Embedder) Model() string { return e.model }

// Limits gives the most texts in one call to the server, and the most calls at once.
func (e *Embedder) Limits() (texts, calls int) { return e.texts, e.totalConcurrency }

// Signature names the server and its model.
func (e *Embedder) Signature() string { return fmt.Sprintf("%s|%s|%s", e.kind, e.identity, e.model) }

// Close has nothing to free.
func (*Embedder) Close() error { return nil }

// Embed gives a vector of unit length for each text, or nil for one that is blank or that the server refuses.
func (e *Embedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	var places []int
	for i, text := range texts {
		if strings.TrimSpace(text) != "" {
			places = append(places, i)
		}
	}
	calls := pool.New().WithMaxGoroutines(e.totalConcurrency).WithContext(ctx).WithCancelOnError().WithFirstError()
	for len(places) > 0 {
		chunk := places[:e.fitting(len(places), e.texts, func(i int) int { return len(texts[places[i]]) })]
		places = places[len(chunk):]
		calls.Go(func(ctx context.Context) error { return e.fill(ctx, texts, vectors, chunk) })
	}
	return vectors, calls.Wait()
}

// fill halves what fails, as settle does for translations.
func (e *Embedder) fill(ctx context.Context, texts []string, vectors [][]float32, places []int) error {
	var some []string
	for _, i := range places {
		some = append(some, texts[i])
	}
	got, err := e.ask(ctx, some)
	for n, vector := range got {
		vectors[places[n]] = vector
	}
	switch half := len(places) / 2; {
	case remote.VerdictOf(err) != remote.Refused:
		return err
	case half == 0:
		_, err = e.ask(ctx, []string{harmless})
		return err
	default:
		if err := e.fill(ctx, texts, vectors, places[:half]); err != nil {
			return err
		}
		return e.fill(ctx, texts, vectors, places[half:])
	}
}

func (e *Embedder) ask(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	all := strings.Join(texts, "")
	most := len([]rune(all))
	if e.client.Unit == translate.Tokens {
		most = len(all) + 4*len(texts) // A token for each byte, and the special ones.
	}
	_, err = e.client.Do(ctx, remote.Job{Most: int64(most), Bytes: len(all), Tries: outageTries, Attempt: func(call *remote.Call) (err error) {
		vectors, err = e.call(call, e.model, texts)
		if remote.VerdictOf(err) == remote.Garbled || err == nil && !normalize(vectors, len(texts)) {
			return call.Fail(remote.Transient, fmt.Sprintf("did not give one vector for each of %d texts; check that it serves embeddings", len(texts)), "")
		}
		return err
	}})
	if err != nil {
		return nil, err
	}
	return vectors, nil
}

// normalize scales each vector to unit length, and reports whether there are n of one size.
func normalize(vectors [][]float32, n int) bool {
	for _, vector := range vectors {
		sum := 0.0
		for _, x := range vector {
			sum += float64(x) * float64(x)
		}
		if len(vector) != len(vectors[0]) || sum == 0 {
			return false
		}
		for i := range vector {
			vector[i] /= float32(math.Sqrt(sum))
		}
	}
	return len(vectors) == n
}
