package tensor

// A Table is a Matrix with an output for each token. It serves as an embedding, as an output
// layer, or as both.
//
// An output layer's inputs and weights have large parts that cancel, and rounding those would
// swamp the small differences between logits. So an int8 one stores each row less the Mean and
// divided by the Scales, which even out the inputs. That moves all logits alike.
type Table struct {
	Matrix
	// Mean and Scales are nil if the rows are stored as they are.
	Mean, Scales []float32
}

// Get sets dst to a token's row.
func (t *Table) Get(dst []float32, token int) {
	t.get(dst, token)
	if t.Scales != nil {
		Multiply(dst, t.Scales)
		Add(dst, t.Mean)
	}
}

// Balance makes a row of inputs fit the stored weights.
func (t *Table) Balance(row []float32) {
	if t.Scales != nil {
		Multiply(row, t.Scales)
	}
}
