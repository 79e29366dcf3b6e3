package engine

import (
	"context"
	"errors"
	"fmt"

	"xinfotabs/internal/engine/hub"
	"xinfotabs/internal/engine/model"
	"xinfotabs/internal/engine/tensor"
	"xinfotabs/internal/engine/tokenizer"
)

// An Encoder is a loaded model that turns text into vectors.
type Encoder struct {
	source    hub.Model
	model     *model.Transformer
	tokenizer *tokenizer.Encoder
}

// OpenEncoder loads a model. The first time, it packs the weights.
func OpenEncoder(ctx context.Context, m hub.Model, precision Precision) (*Encoder, error) {
	e := &Encoder{source: m}
	if err := e.open(ctx, precision); err != nil {
		return nil, named(m, err)
	}
	return e, nil
}

func (e *Encoder) open(ctx context.Context, precision Precision) error {
	a, err := model.ReadArchitecture(e.source.Dir)
	if err != nil {
		return err
	}
	if a.Translates() {
		return errors.New("it is a translation model, but scores and entities need BERT, XLM-R or MPNet")
	}
	if e.tokenizer, err = tokenizer.OpenEncoder(e.source.Dir); err != nil {
		return err
	}
	if err := fits(e.tokenizer.Size(), a.Encoder); err != nil {
		return err
	}
	e.model, err = load(ctx, e.source, a, precision)
	return err
}

// Close frees the model, once no call is under way.
func (e *Encoder) Close() error { return e.model.Close() }

// Layers is how many the model has.
func (e *Encoder) Layers() int { return e.model.Architecture.Encoder.Layers }

// Vectors holds a unit vector for each token of a text.
type Vectors struct {
	Count, Width int
	Data         []float32
}

func (v Vectors) at(i int) []float32 { return v.Data[i*v.Width:][:v.Width] }

// Similarities gives the cosine of each vector of a with each vector of b, a row for each of a.
func Similarities(a, b Vectors) []float32 {
	cosines := make([]float32, 0, a.Count*b.Count)
	for i := range a.Count {
		for j := range b.Count {
			cosines = append(cosines, tensor.Dot(a.at(i), b.at(j)))
		}
	}
	return cosines
}

// TokenVectors gives each text's vectors after that many layers, those of the special tokens
// included. A text is cut where the model's positions end.
func (e *Encoder) TokenVectors(ctx context.Context, texts []string, layers int) ([]Vectors, error) {
	if layers < 0 || layers > e.Layers() {
		return nil, named(e.source, fmt.Errorf("it has %d layers, not %d", e.Layers(), layers))
	}
	vectors := make([]Vectors, len(texts))
	return vectors, e.encode(ctx, encoding{
		texts: len(texts), layers: layers,
		ids: func(i int) []int32 { return e.cut(texts[i], e.model.Architecture.Positions.Limit) },
		take: func(i int, rows *tensor.Rows, first, count int) {
			v := Vectors{count, rows.Width, make([]float32, count*rows.Width)}
			for token := range count {
				copy(v.at(token), rows.Row(first+token))
				tensor.Unit(v.at(token))
			}
			vectors[i] = v
		},
	})
}

// specialTokens is how many the tokenizer wraps a text in.
const specialTokens = 2

func (e *Encoder) cut(text string, limit int) []int32 {
	ids := e.tokenizer.IDs(text)
	return e.tokenizer.Wrap(ids[:min(len(ids), limit-specialTokens)])
}

// An encoding is a run of texts through the model.
type encoding struct {
	texts, layers int
	// classify has the rows hold the logits of the model's labels.
	classify bool
	ids      func(text int) []int32
	take     func(text int, rows *tensor.Rows, first, count int)
}

// encoderRows is enough tokens to hide the reading of the weights from memory. More gain nothing.
const encoderRows = 120

func (e *Encoder) encode(ctx context.Context, job encoding) error {
	return share(ctx, job.texts, func(next func() (int, bool)) error {
		session := e.model.NewSession()
		for ctx.Err() == nil {
			var texts []int
			var batch [][]int32
			for tokens := 0; tokens < encoderRows; tokens += len(batch[len(batch)-1]) {
				text, ok := next()
				if !ok {
					break
				}
				texts, batch = append(texts, text), append(batch, job.ids(text))
			}
			if len(batch) == 0 {
				return nil
			}
			rows := session.Encode(batch, job.layers)
			if job.classify {
				rows = session.Classify(rows)
			}
			first := 0
			for i, text := range texts {
				job.take(text, rows, first, len(batch[i]))
				first += len(batch[i])
			}
		}
		return ctx.Err()
	})
}
