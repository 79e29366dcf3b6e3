package weights

import (
	"math"
	"slices"

	"xinfotabs/internal/engine/tensor"
)

// Table gives a matrix with an output for each token.
func (s *Store) Table(plan MatrixPlan) tensor.Table {
	if plan.LookedUp = plan.Gain == ""; !s.int8 {
		plan.Gain = ""
	}
	table := tensor.Table{Matrix: s.Matrix(plan)}
	if plan.Gain != "" {
		both := s.floats([]any{"balance", plan}, func(p *packer) ([]float32, error) {
			mean, scales, err := p.balance(plan)
			return slices.Concat(mean, scales), err
		})
		table.Mean, table.Scales = both[:len(both)/2], both[len(both)/2:]
	}
	return table
}

// sampledRows is enough of a table to know its columns by.
const sampledRows = 4096

// balance gives a Table's Mean and Scales. Rounding costs least when each input is as large as
// its weights, and the gain of the norm before it tells an input's size without running any text.
func (p *packer) balance(plan MatrixPlan) (mean, scales []float32, err error) {
	name, width := plan.Parts[0].Weight, plan.Inputs.Size
	table, err := p.find(name, plan.Outputs.Size, width, false)
	if err != nil {
		return nil, nil, err
	}
	gains, err := p.rows(plan.Gain, 0, 1, width)
	if err != nil {
		return nil, nil, err
	}
	row, sums, squares := make([]float32, width), make([]float64, width), make([]float64, width)
	count := min(sampledRows, plan.Outputs.Size)
	for n := range count {
		if err := read(table, name, row, n*plan.Outputs.Size/count); err != nil {
			return nil, nil, err
		}
		for i, v := range row {
			sums[i] += float64(v) / float64(count)
			squares[i] += float64(v) * float64(v) / float64(count)
		}
	}
	ratios := make([]float64, width)
	for i := range ratios {
		const tiny = 1e-12
		ratios[i] = (math.Sqrt(max(squares[i]-sums[i]*sums[i], 0)) + tiny) / (math.Abs(float64(gains[i])) + tiny)
	}
	median := slices.Sorted(slices.Values(ratios))[width/2]
	mean, scales = make([]float32, len(gains)), make([]float32, len(gains))
	for i, ratio := range ratios {
		// The limits keep every column precise enough to serve as an embedding too.
		mean[i], scales[i] = float32(sums[i]), float32(min(max(math.Sqrt(ratio/median), 1.0/16), 1.5))
	}
	return mean, scales, nil
}
