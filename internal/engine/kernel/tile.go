package kernel

// Weights are packed in panels of PanelWidth outputs. A panel is a run of 64-byte steps, in
// which each output has four bytes: four int8 weights or one float32. Its trailer holds three
// floats for each output, in three runs: the scale, the sum of the int8 weights, and the bias.
//
// A row of int8 inputs is followed by two floats, its scale and its lowest value.
const (
	PanelWidth   = 16
	stepBytes    = 4 * PanelWidth
	trailerBytes = 3 * stepBytes
)

// AVX2 has no instruction that sums byte products into 32 bits, and widening each pair of
// products costs as much as making it. So that kernel adds up a Run of inputs in 16 bits, in
// two lanes: one for the first two bytes of each step, one for the last two. Its inputs stop
// at sevenBits, and in each lane the weights of one sign add up to MaxLaneSum at most, so
// nothing can overflow.
const (
	Run        = 16
	MaxLaneSum = (1<<15 - 1) / sevenBits

	sevenBits, eightBits = 127, 255
)

// MaxRows is the most rows that a Tile takes.
const MaxRows = 6

// PanelBytes is the size of a panel for rows of depth bytes.
func PanelBytes(depth int) int { return depth*PanelWidth + trailerBytes }

// Trailer gives the parts of a panel's trailer.
func Trailer(panel []byte, depth int) (scales, sums, biases []float32) {
	terms := Floats(panel[depth*PanelWidth:][:trailerBytes])
	return terms[:PanelWidth], terms[PanelWidth : 2*PanelWidth], terms[2*PanelWidth:]
}

// A Tile multiplies a few rows of depth bytes by adjacent panels. Strides are in bytes.
// For each Run of the depth it asks the processor to fetch weights that are needed later,
// starting ahead bytes into the panels and moving on by pace.
type Tile func(dst *float32, dstStride int, rows *byte, rowStride int, panels *byte, depth, ahead, pace int)

// Tiles holds the Tiles of one precision.
type Tiles struct {
	// Panels is how many panels each of them takes.
	Panels int
	// ByRows holds the Tile for n rows at n-1.
	ByRows [MaxRows]Tile
}
