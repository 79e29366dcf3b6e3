// Package tensor holds the operations that a Transformer is made of. Every one of them works
// row by row, so a row's result never depends on the others.
package tensor

import "xinfotabs/internal/engine/kernel"

// Padded is the width of a row that holds n values. The rest of it is kept at zero.
func Padded(n int) int { return kernel.Padded(n) }

// cacheLine is added to strides, or rows of a power of two would all share a few cache sets.
const cacheLine = 64

// Rows holds a vector for each token. The zero value is empty and ready for Resize.
type Rows struct {
	Count, Width int
	data         []float32
}

func (r *Rows) stride() int { return r.Width + cacheLine/4 }

// Resize sets the shape, and leaves the values undefined. It reuses its memory.
func (r *Rows) Resize(count, width int) {
	r.Count, r.Width = count, width
	r.data = resized(r.data, count*r.stride())
}

// Row gives one vector.
func (r *Rows) Row(i int) []float32 { return r.data[i*r.stride():][:r.Width] }

// Add adds other to r.
func (r *Rows) Add(other *Rows) {
	for i := range r.Count {
		Add(r.Row(i), other.Row(i))
	}
}

// Keep leaves only the given rows, which are in rising order.
func (r *Rows) Keep(rows []int) {
	for to, from := range rows {
		copy(r.Row(to), r.Row(from))
	}
	r.Count = len(rows)
}

func resized[T any](buffer []T, n int) []T {
	if n > cap(buffer) {
		return make([]T, n, n+n/4)
	}
	return buffer[:n]
}
