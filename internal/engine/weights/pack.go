package weights

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/engine/checkpoint"
	"xinfotabs/internal/engine/tensor"
)

// A packer streams a checkpoint's tensors into a packed file.
type packer struct {
	ctx     context.Context
	tensors map[string]*checkpoint.Tensor
	out     io.Writer
	written int
}

// plainNames drops the prefixes that a task's class puts on a model, and renames what
// TensorFlow's BERT left behind.
func plainNames(c *checkpoint.Checkpoint) map[string]*checkpoint.Tensor {
	rename := strings.NewReplacer("LayerNorm.gamma", "LayerNorm.weight", "LayerNorm.beta", "LayerNorm.bias")
	tensors := map[string]*checkpoint.Tensor{}
	for _, name := range c.Names() {
		plain := name
		for _, prefix := range []string{"model.", "bert.", "roberta.", "mpnet."} {
			plain = strings.TrimPrefix(plain, prefix)
		}
		tensors[rename.Replace(plain)], _ = c.Tensor(name)
	}
	return tensors
}

func (p *packer) write(data []byte) error {
	if err := p.ctx.Err(); err != nil {
		return err
	}
	n, err := p.out.Write(data)
	p.written += n
	return err
}

// find gives a tensor whose rows are width long, and number rows or, if more will do, at least that.
func (p *packer) find(name string, rows, width int, moreWillDo bool) (*checkpoint.Tensor, error) {
	t := p.tensors[name]
	if t == nil {
		return nil, fmt.Errorf("the weights lack %s, which a model of this type needs", name)
	}
	shape := t.Shape()
	if len(shape) == 1 {
		shape = []int{1, shape[0]}
	}
	if len(shape) != 2 || shape[1] != width || shape[0] < rows || shape[0] > rows && !moreWillDo {
		return nil, fmt.Errorf("%s has shape %v, but config.json calls for [%d %d]", name, t.Shape(), rows, width)
	}
	return t, nil
}

func read(t *checkpoint.Tensor, name string, dst []float32, row int) error {
	if err := t.ReadAt(dst, row*len(dst)); err != nil {
		return err
	}
	if slices.ContainsFunc(dst, func(v float32) bool { return !(math.Abs(float64(v)) <= math.MaxFloat32) }) {
		return fmt.Errorf("%s holds a value that is not a finite number", name)
	}
	return nil
}

func (p *packer) rows(name string, first, count, width int) ([]float32, error) {
	t, err := p.find(name, first+count, width, true)
	if err != nil {
		return nil, err
	}
	values := make([]float32, count*tensor.Padded(width))
	for i := 0; i < count && err == nil; i++ {
		err = read(t, name, values[i*tensor.Padded(width):][:width], first+i)
	}
	return values, err
}

func (p *packer) matrix(plan MatrixPlan, format tensor.Format) error {
	for _, part := range plan.Parts {
		if err := p.part(part, plan, format); err != nil {
			return err
		}
	}
	return nil
}

// A core packs a strip of outputs at a time, and only a few strips are ever in memory.
const (
	stripOutputs = 64
	stripsAtOnce = 16
)

func (p *packer) part(part Part, plan MatrixPlan, format tensor.Format) error {
	weights, err := p.find(part.Weight, plan.Outputs.Size, plan.Inputs.Size, false)
	if err != nil {
		return err
	}
	biases := make([]float32, plan.Outputs.Size)
	if part.Bias != "" {
		if biases, err = p.rows(part.Bias, 0, 1, plan.Outputs.Size); err != nil {
			return err
		}
	}
	var mean, scales []float32
	if plan.Gain != "" {
		if mean, scales, err = p.balance(plan); err != nil {
			return err
		}
	}
	packStrip := func(rows *[]int) ([]byte, error) {
		strip := tensor.Matrix{Format: format, Data: make([]byte, format.Bytes(stripOutputs))}
		stored, placed := make([]float32, plan.Inputs.Size), make([]float32, format.Inputs)
		for output, row := range *rows {
			if row == filler {
				continue
			}
			if err := read(weights, part.Weight, stored, row); err != nil {
				return nil, err
			}
			clear(placed)
			for i, weight := range stored {
				if scales != nil {
					weight = (weight - mean[i]) / scales[i]
				}
				placed[plan.Inputs.place(i)] = weight * part.Scale
			}
			strip.Set(output, placed, biases[row]*part.Scale)
		}
		return strip.Data, nil
	}
	strips := slices.Collect(slices.Chunk(plan.Outputs.sources(), stripOutputs))
	for some := range slices.Chunk(strips, stripsAtOnce) {
		packed, err := iter.MapErr(some, packStrip)
		if err != nil {
			return err
		}
		if err := p.write(slices.Concat(packed...)); err != nil {
			return err
		}
	}
	return nil
}

// filler marks a place that only pads.
const filler = -1

// sources gives, for each place, the index that it has in the checkpoint.
func (a Axis) sources() []int {
	sources := slices.Repeat([]int{filler}, a.width())
	for i := range a.Size {
		sources[a.place(i)] = i
	}
	return sources
}
