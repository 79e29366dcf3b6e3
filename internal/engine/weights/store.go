// Package weights packs a checkpoint into the form that the kernels read, once, and maps that
// file into memory ever after.
package weights

import (
	"cmp"
	"fmt"

	"xinfotabs/internal/engine/tensor"
)

// A Store hands a model its weights. The model asks for the same things twice: while they are
// packed, when they come back empty, and when they are mapped. After an error they come back
// empty too, and Load reports the error.
type Store struct {
	int8 bool
	// names holds the checkpoint's tensors.
	names map[string]bool
	// item gives the bytes under a key, or has pack write them.
	item func(key string, pack func(*packer) error) ([]byte, error)
	err  error
}

// First gives the first of the tensors that the checkpoint has, or else the first name.
func (s *Store) First(names ...string) string {
	for _, name := range names {
		if s.Has(name) {
			return name
		}
	}
	return names[0]
}

// Has tells whether the checkpoint holds a tensor.
func (s *Store) Has(name string) bool { return s.names[name] }

// Fail refuses the checkpoint, unless something else already has.
func (s *Store) Fail(err error) { s.err = cmp.Or(s.err, err) }

func (s *Store) get(description any, pack func(*packer) error) (data []byte) {
	if s.err == nil {
		data, s.err = s.item(fmt.Sprint(description), pack)
	}
	return data
}

// A Part is one linear layer of the checkpoint. Bias may be empty.
type Part struct {
	Weight, Bias string
	Scale        float32
}

// A MatrixPlan joins layers that take the same input into one matrix.
type MatrixPlan struct {
	Parts []Part
	// Outputs describes each part.
	Outputs, Inputs Axis
	// Rectified inputs are largely zeros, which quantize exactly unless they are rotated.
	Rectified bool
	// Gain is set for an output layer. It names the gain of the norm that its inputs come from.
	Gain string
	// LookedUp is set for a Table that is no output layer.
	LookedUp bool
}

// Matrix gives packed weights.
func (s *Store) Matrix(plan MatrixPlan) tensor.Matrix {
	format := tensor.Format{Inputs: plan.Inputs.width(), Int8: s.int8, Rotated: s.int8 && !plan.Rectified, LookedUp: plan.LookedUp}
	return tensor.Matrix{Format: format, Data: s.get(plan, func(p *packer) error { return p.matrix(plan, format) })}
}

// SparseMatrix gives a weight that has no bias, or nil if the precision has no such form.
func (s *Store) SparseMatrix(name string, outputs, inputs int) *tensor.SparseMatrix {
	if !s.int8 {
		return nil
	}
	m := &tensor.SparseMatrix{Outputs: tensor.Padded(outputs)}
	m.Data = s.get([]any{"sparse", name, outputs, inputs}, func(p *packer) error {
		if _, err := p.find(name, outputs, inputs, false); err != nil {
			return err
		}
		weights, err := p.rows(name, 0, outputs, inputs)
		if err != nil {
			return err
		}
		return p.write(tensor.PackSparse(weights, outputs))
	})
	return m
}

// Rows gives count rows of a tensor from first on, as padded floats. A vector is one row.
func (s *Store) Rows(name string, first, count, width int) []float32 {
	return s.floats([]any{name, first, count, width}, func(p *packer) ([]float32, error) { return p.rows(name, first, count, width) })
}

// Computed gives floats that take too long to compute at every start. The description
// covers all that decides them.
func (s *Store) Computed(description any, compute func() []float32) []float32 {
	return s.floats(description, func(*packer) ([]float32, error) { return compute(), nil })
}

func (s *Store) floats(description any, read func(*packer) ([]float32, error)) []float32 {
	return tensor.Floats(s.get(description, func(p *packer) error {
		values, err := read(p)
		if err != nil {
			return err
		}
		return p.write(tensor.Bytes(values))
	}))
}
