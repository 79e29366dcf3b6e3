package model

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"xinfotabs/internal/engine/layer"
	"xinfotabs/internal/engine/tensor"
	"xinfotabs/internal/engine/weights"
)

// naming says what a family calls its tensors. In a name {stack} is encoder or decoder, {n} is
// the block's number, and {last} is the number of the block's last sublayer.
type naming struct {
	tokens, positions, segments, positionBias string
	embeddingNorm, finalNorm                  string
	// dense and labels are the two layers of a sequence classifier's head.
	dense, labels string
	// block goes before each of the names below it.
	block       string
	self, cross attentionNames
	feedForward feedForwardNames
}

type attentionNames struct{ query, key, value, out, norm string }

type feedForwardNames struct{ in, out, norm string }

// A loader takes one stack's weights from a store.
type loader struct {
	*Architecture
	Shape
	store   *weights.Store
	decodes bool
	// prefix goes before the names in the block that is being loaded.
	prefix string
}

func (l loader) name(pattern string) string {
	stack, last := "encoder", "1"
	if l.decodes {
		stack, last = "decoder", "2"
	}
	return strings.ReplaceAll(strings.ReplaceAll(l.prefix+pattern, "{stack}", stack), "{last}", last)
}

func (l loader) inBlock(n int) loader {
	l.prefix = strings.ReplaceAll(l.names.block, "{n}", strconv.Itoa(n))
	return l
}

func (l loader) stack(tokens tensor.Table) Stack {
	s := Stack{Embedding: layer.Embedding{Tokens: tokens, Scale: 1, Positions: l.positionTable(), Unplaced: l.Positions.Unplaced}}
	if l.ScaleEmbeddings {
		s.Embedding.Scale = sqrt(l.Width)
	}
	if l.names.segments != "" {
		s.Embedding.Segment = l.vector(l.names.segments)
	}
	if l.NormEmbeddings {
		s.EmbeddingNorm = new(l.norm(l.names.embeddingNorm))
	}
	bias := l.positionBias()
	for n := range l.Layers {
		s.Blocks = append(s.Blocks, l.inBlock(n).block(bias))
	}
	if extra := l.inBlock(l.Layers).part(l.names.self.query).Weight; l.store.Has(extra) {
		l.store.Fail(fmt.Errorf("the weights hold %s, and so more layers than the %d of config.json: take both from one model", extra, l.Layers))
	}
	if l.NormFirst {
		s.FinalNorm = new(l.norm(l.names.finalNorm))
	}
	return s
}

func (l loader) block(bias *tensor.PositionBias) layer.Block {
	self, cross := l.names.self, l.names.cross
	b := layer.Block{Self: layer.SelfAttention{Sublayer: l.attention(self, l.key(self), l.part(self.value)), Heads: l.Heads, Bias: bias, Causal: l.decodes}}
	if l.decodes {
		b.Cross = layer.CrossAttention{Sublayer: l.attention(cross), Heads: l.Heads}
		b.Cross.Source = l.project(weights.ByHead(l.Heads), l.key(cross), l.part(cross.value))
	}
	b.FeedForward = l.feedForward(l.names.feedForward)
	return b
}

func (l loader) feedForward(names feedForwardNames) layer.FeedForward {
	inner, in := weights.Plain(l.Inner), []weights.Part{l.part(names.in)}
	if l.Gated {
		in = []weights.Part{l.part(names.in + "_0"), l.part(names.in + "_1")}
	}
	f := layer.FeedForward{Sublayer: l.sublayer(inner, in, names.norm), Activation: l.Activation, Gated: l.Gated}
	if l.Sparse {
		f.Sparse = l.store.SparseMatrix(l.part(names.out).Weight, l.Width, l.Inner)
	}
	if f.Sparse == nil {
		f.Out = l.projectBack(inner, names.out, l.Activation == tensor.ReLU && !l.Gated)
	}
	return f
}

func (l loader) attention(names attentionNames, besideQuery ...weights.Part) layer.Sublayer {
	query := l.part(names.query)
	if l.ScaleQueries {
		query.Scale = 1 / sqrt(l.Heads.Size)
	}
	s := l.sublayer(weights.ByHead(l.Heads), append([]weights.Part{query}, besideQuery...), names.norm)
	s.Out = l.projectBack(weights.ByHead(l.Heads), names.out, false)
	return s
}

// key leaves out the bias: it moves all of a query's scores alike, which softmax ignores, and
// would only use up the range of a narrow cache.
func (l loader) key(names attentionNames) weights.Part {
	return weights.Part{Weight: l.part(names.key).Weight, Scale: 1}
}

func (l loader) sublayer(inner weights.Axis, in []weights.Part, norm string) layer.Sublayer {
	return layer.Sublayer{In: l.project(inner, in...), Norm: l.norm(norm), NormFirst: l.NormFirst}
}

// projectBack gives a matrix whose outputs are the model's own vectors.
func (l loader) projectBack(inputs weights.Axis, name string, rectified bool) tensor.Matrix {
	return l.store.Matrix(weights.MatrixPlan{Parts: []weights.Part{l.part(name)}, Outputs: weights.Plain(l.Width), Inputs: inputs, Rectified: rectified})
}

// project gives a matrix that takes the model's own vectors.
func (l loader) project(outputs weights.Axis, parts ...weights.Part) tensor.Matrix {
	return l.store.Matrix(weights.MatrixPlan{Parts: parts, Outputs: outputs, Inputs: weights.Plain(l.Width)})
}

func (l loader) part(name string) weights.Part {
	part := weights.Part{Weight: l.name(name) + ".weight", Scale: 1}
	if l.Biased {
		part.Bias = l.name(name) + ".bias"
	}
	return part
}

func (l loader) vector(name string) []float32 { return l.store.Rows(l.name(name), 0, 1, l.Width) }

func (l loader) norm(name string) tensor.Norm {
	n := tensor.Norm{Gain: l.vector(name + ".weight"), Width: l.Width, Epsilon: l.Epsilon, Centered: l.Biased}
	if l.Biased {
		n.Bias = l.vector(name + ".bias")
	} else {
		n.Bias = make([]float32, len(n.Gain))
	}
	return n
}

func sqrt(n int) float32 { return float32(math.Sqrt(float64(n))) }
