package weights

import (
	"slices"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/engine/checkpoint"
	"xinfotabs/internal/engine/tensor"
)

// A core packs a strip of outputs at a time, and only a few strips are ever in memory.
const (
	stripOutputs = 64
	stripsAtOnce = 16
)

func (p *packer) matrix(plan MatrixPlan, format tensor.Format) error {
	strips := slices.Collect(slices.Chunk(plan.Outputs.sources(), stripOutputs))
	for _, part := range plan.Parts {
		stored, err := p.findPart(part, plan)
		if err != nil {
			return err
		}
		for some := range slices.Chunk(strips, stripsAtOnce) {
			packed, err := iter.MapErr(some, func(rows *[]int) ([]byte, error) { return stored.strip(*rows, format) })
			if err != nil {
				return err
			}
			if err := p.write(packed...); err != nil {
				return err
			}
		}
	}
	return nil
}

// A storedPart is a Part as the checkpoint has it.
type storedPart struct {
	Part
	weights *checkpoint.Tensor
	biases  []float32
	inputs  int
	// sources is nil if the inputs keep their order.
	sources []int
	// mean and scales are nil but for a balanced Table.
	mean, scales []float32
}

func (p *packer) findPart(part Part, plan MatrixPlan) (s *storedPart, err error) {
	s = &storedPart{Part: part, biases: make([]float32, plan.Outputs.Size), inputs: plan.Inputs.Size}
	if plan.Inputs.Heads.Count > 0 {
		s.sources = plan.Inputs.sources()
	}
	s.weights, err = p.find(part.Weight, plan.Outputs.Size, plan.Inputs.Size, false)
	if err == nil && part.Bias != "" {
		s.biases, err = p.rows(part.Bias, 0, 1, plan.Outputs.Size)
	}
	if err == nil && plan.Gain != "" {
		s.mean, s.scales, err = p.balance(plan)
	}
	return s, err
}

// strip packs those rows of the checkpoint's tensor.
func (s *storedPart) strip(rows []int, format tensor.Format) ([]byte, error) {
	strip := tensor.Matrix{Format: format, Data: make([]byte, format.Bytes(stripOutputs))}
	weights, placed := make([]float32, s.inputs), make([]float32, format.Inputs)
	for output, row := range rows {
		if row == filler {
			continue
		}
		if err := read(s.weights, s.Weight, weights, row); err != nil {
			return nil, err
		}
		s.adjust(weights)
		s.place(placed, weights)
		strip.Set(output, placed, s.biases[row]*s.Scale)
	}
	return strip.Data, nil
}

func (s *storedPart) adjust(weights []float32) {
	if s.scales != nil {
		for i, weight := range weights {
			weights[i] = (weight - s.mean[i]) / s.scales[i]
		}
	}
	if s.Scale != 1 {
		tensor.Scale(weights, s.Scale)
	}
}

func (s *storedPart) place(dst, weights []float32) {
	clear(dst)
	if s.sources == nil {
		copy(dst, weights)
	}
	for place, source := range s.sources {
		if source != filler {
			dst[place] = weights[source]
		}
	}
}
