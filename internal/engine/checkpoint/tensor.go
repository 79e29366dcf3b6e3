package checkpoint

import (
	"encoding/binary"
	"fmt"
	"slices"
	"unsafe"
)

// chunk is how many elements are converted at a time.
const chunk = 1 << 15

var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

// Tensor is an array that stays in its file.
type Tensor struct {
	name    string
	file    *file
	dtype   *dtype
	start   int64 // of the first element, in bytes
	count   int
	shape   []int
	strides []int // in elements; nil when row-major
}

// elementCount multiplies a shape out, and fails if it is negative or passes limit.
func elementCount(shape []int, limit int64) (int, bool) {
	count := 1
	for _, size := range shape {
		if size < 0 || size > 0 && int64(count) > limit/int64(size) {
			return 0, false
		}
		count *= size
	}
	return count, true
}

// Shape gives the size of each dimension, outermost first.
func (t *Tensor) Shape() []int { return slices.Clone(t.shape) }

// ReadAt fills dst with the elements from the given one on, counted in row-major order.
// It may be called concurrently.
func (t *Tensor) ReadAt(dst []float32, element int) error {
	var err error
	switch {
	case element < 0 || len(dst) > t.count-element:
		err = fmt.Errorf("%d elements from %d on do not fit its shape %v", len(dst), element, t.shape)
	case t.strides != nil:
		err = t.gather(dst, element)
	default:
		err = t.readRun(dst, t.start+int64(element)*int64(t.dtype.size))
	}
	if err != nil {
		return fmt.Errorf("%s: tensor %s: %w", t.file.Name(), t.name, err)
	}
	return nil
}

func (t *Tensor) readRun(dst []float32, offset int64) error {
	if t.dtype == float32Type && littleEndian {
		_, err := t.file.ReadAt(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(dst))), 4*len(dst)), offset)
		return err
	}
	buffer := make([]byte, min(len(dst), chunk)*t.dtype.size)
	for part := range slices.Chunk(dst, chunk) {
		n, err := t.file.ReadAt(buffer[:len(part)*t.dtype.size], offset)
		if err != nil {
			return err
		}
		t.dtype.decode(part, buffer)
		offset += int64(n)
	}
	return nil
}

func (t *Tensor) gather(dst []float32, element int) error {
	data, err := t.file.mapped()
	if err != nil {
		return err
	}
	for i := range dst {
		position, rest := 0, element+i
		for axis, size := range slices.Backward(t.shape) {
			position += rest % size * t.strides[axis]
			rest /= size
		}
		t.dtype.decode(dst[i:i+1], data[t.start+int64(position*t.dtype.size):])
	}
	return nil
}
