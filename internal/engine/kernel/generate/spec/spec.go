// Package spec holds the numbers that the generators of all instruction sets share.
package spec

// These repeat the kernel package's constants, as that package cannot be built without the
// generators' output.
const (
	Block      = 64
	PanelWidth = 16
	StepBytes  = 4 * PanelWidth
	Run        = 16
	MaxRows    = 6
	Band       = 4
	Ahead      = 64
	CurveTerms = 7
	Pieces     = 32
	PieceTerms = 5
	// PositionBytes is the size of one position's scores.
	PositionBytes = 16
	// Tiny keeps a head of zeros from dividing by zero.
	Tiny = 1e-30
)

// GateSignature spells kernel.Curve out, as the generators cannot name it. The compiler holds the two alike.
const GateSignature = "func(x []float32, curve *struct{terms [7]float32; perUnit float32; byPower [5][32]float32})"

// CacheLine is how many bytes one prefetch brings.
const CacheLine = 64

// The generators find e^x by splitting x/ln 2 into an integer, which goes into the exponent's
// bits, and a fraction.
const (
	// LowestExponent keeps e^x, and its products with ordinary numbers, clear of the slow
	// denormal range.
	LowestExponent = -50
	// Rounder, added to a float, leaves the nearest integer in the low bits.
	Rounder = 3 << 22
)

// Exp2 is a minimax fit of 2^f on [-0.5, 0.5], highest power first, good to 1e-7.
var Exp2 = []float32{0.0013276472, 0.009675541, 0.05550713, 0.2402212, 0.69314694, 1.0000001}
