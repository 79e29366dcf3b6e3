package weights

import (
	"slices"

	"xinfotabs/internal/engine/tensor"
)

// An Axis is one side of a matrix.
type Axis struct {
	Size int
	// Heads is set if the values belong to attention heads.
	Heads tensor.Heads
}

// Plain is an Axis whose values keep their order.
func Plain(size int) Axis { return Axis{Size: size} }

// ByHead is an Axis in the order that attention wants.
func ByHead(heads tensor.Heads) Axis { return Axis{heads.Count * heads.Size, heads} }

func (a Axis) width() int {
	if a.Heads.Count > 0 {
		return a.Heads.Width()
	}
	return tensor.Padded(a.Size)
}

func (a Axis) place(i int) int {
	if a.Heads.Count > 0 {
		return a.Heads.Place(i)
	}
	return i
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
