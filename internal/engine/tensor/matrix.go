package tensor

import "xinfotabs/internal/engine/kernel"

// A Format says how a Matrix stores the weights of one output, and so how it takes its inputs.
type Format struct {
	// Inputs is a Padded number.
	Inputs int
	Int8   bool
	// Rotated int8 weights and their inputs are both turned by the same orthogonal transform.
	// The product stays the same, but an outlier is spread over many values, and no longer
	// leaves all the others with a few coarse levels.
	Rotated bool
	// LookedUp weights are never multiplied. Each output's lie together, and so in 16 times
	// fewer cache lines.
	LookedUp bool
}

// depth is the size of one row in bytes.
func (f Format) depth() int {
	if f.Int8 {
		return f.Inputs
	}
	return 4 * f.Inputs
}

// Bytes is the size of a Matrix with a Padded number of outputs.
func (f Format) Bytes(outputs int) int {
	return outputs / kernel.PanelWidth * kernel.PanelBytes(f.depth())
}

// A Matrix is the weights and biases of a linear layer, packed for the kernels.
type Matrix struct {
	Format
	Data []byte
}

// Outputs is a Padded number.
func (m *Matrix) Outputs() int { return len(m.Data) / m.Bytes(kernel.PanelWidth) * kernel.PanelWidth }

func (m *Matrix) panelOf(output int) (panel []byte, column int) {
	return m.Data[m.Bytes(output):], output % kernel.PanelWidth
}

// words says where in its panel a column's first four bytes lie, and how far on the next four do.
func (f Format) words(column int) (first, step int) {
	if f.LookedUp {
		return column * f.depth(), 4
	}
	return 4 * column, 4 * kernel.PanelWidth
}

// Set stores one output's weights, and spoils the slice.
func (m *Matrix) Set(output int, weights []float32, bias float32) {
	panel, column := m.panelOf(output)
	scales, sums, biases := kernel.Trailer(panel, m.depth())
	biases[column] = bias
	packed := kernel.Bytes(weights)[:m.depth()]
	if m.Int8 {
		m.rotate(weights, weights)
		scales[column], sums[column] = quantizeWeights(packed, weights)
	}
	at, step := m.words(column)
	for k := 0; k < len(packed); k, at = k+4, at+step {
		*(*[4]byte)(panel[at:]) = [4]byte(packed[k:])
	}
}

// get reads one output's weights back.
func (m *Matrix) get(dst []float32, output int) {
	panel, column := m.panelOf(output)
	at, step := m.words(column)
	if !m.Int8 {
		for k := range dst {
			dst[k] = kernel.Floats(panel[at+k*step:])[0]
		}
		return
	}
	scales, _, _ := kernel.Trailer(panel, m.depth())
	scale := scales[column]
	for k := 0; k < len(dst); k, at = k+4, at+step {
		levels, values := (*[4]byte)(panel[at:]), (*[4]float32)(dst[k:])
		values[0], values[1] = float32(int8(levels[0]))*scale, float32(int8(levels[1]))*scale
		values[2], values[3] = float32(int8(levels[2]))*scale, float32(int8(levels[3]))*scale
	}
	m.unrotate(dst)
}

// Multiply fills dst with the outputs from first on, as many as dst is wide.
func (m *Matrix) Multiply(dst *Rows, x *Operand, first int) {
	tiles := &kernel.Best.Float32
	if m.Int8 {
		tiles = &kernel.Best.Int8
	}
	if m.LookedUp || x.format != m.Format || x.rows != dst.Count || m.Bytes(first+dst.Width) > len(m.Data) {
		panic("tensor: the shapes of a product do not fit")
	}
	// One strip of weights stays in the nearest cache while all the rows pass by it, and
	// between them the tiles fetch the next strip from memory.
	width, depth := tiles.Panels*kernel.PanelWidth, m.depth()
	stripBytes := m.Bytes(width)
	tileCount := max((x.rows+kernel.MaxRows-1)/kernel.MaxRows, 1)
	share := stripBytes / tileCount
	pace := share/(depth/kernel.Run) + 1
	for column := 0; column < dst.Width; column += width {
		strip := &m.Data[m.Bytes(first+column)]
		for row, ahead := 0, stripBytes; row < x.rows; row, ahead = row+kernel.MaxRows, ahead+share {
			tile := tiles.ByRows[min(x.rows-row, kernel.MaxRows)-1]
			tile(&dst.data[row*dst.stride()+column], 4*dst.stride(), &x.data[row*x.stride], x.stride, strip, depth, ahead, pace)
		}
	}
}
