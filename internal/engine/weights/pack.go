package weights

import (
	"context"
	"fmt"
	"io"
	"strings"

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

func (p *packer) write(items ...[]byte) error {
	for _, item := range items {
		if _, err := p.out.Write(item); err != nil {
			return err
		}
		p.written += len(item)
	}
	return p.ctx.Err()
}

// find gives a tensor whose rows are width long, and number rows or, if more will do, at least that.
func (p *packer) find(name string, rows, width int, moreWillDo bool) (*checkpoint.Tensor, error) {
	t := p.tensors[name]
	if t == nil {
		return nil, fmt.Errorf("the weights lack %s, which a model of this type needs: take them and config.json from one model", name)
	}
	shape := t.Shape()
	if len(shape) == 1 {
		shape = []int{1, shape[0]}
	}
	if len(shape) != 2 || shape[1] != width || shape[0] < rows || shape[0] > rows && !moreWillDo {
		return nil, fmt.Errorf("%s has shape %v, but config.json calls for [%d %d]: take both from one model", name, t.Shape(), rows, width)
	}
	return t, nil
}

func read(t *checkpoint.Tensor, name string, dst []float32, row int) error {
	if err := t.ReadAt(dst, row*len(dst)); err != nil {
		return err
	}
	if !tensor.Finite(dst) {
		return fmt.Errorf("%s holds a value that is not a finite number: download the weights again, or choose another model", name)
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
