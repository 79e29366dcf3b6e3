package checkpoint

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nlpodyssey/gopickle/types"
)

// storage is a run of elements in a .bin, which several tensors may share.
type storage struct {
	dtype *dtype
	count int
	start int64 // in bytes; 0 until it is found
}

// place records that the storage starts at start, with room bytes to lie in.
func (s *storage) place(start, room int64) error {
	if s.count < 0 || int64(s.count) > room/int64(s.dtype.size) {
		return errCutOff
	}
	s.start = start
	return nil
}

// view is PyTorch's tensor: a walk over a storage.
type view struct {
	storage *storage
	offset  int
	shape   []int
	strides []int
}

// stateTensors gives the floating-point tensors of a pickled state dict.
func stateTensors(f *file, state any) (map[string]*Tensor, error) {
	var entries types.Dict
	switch dict := state.(type) {
	case *types.Dict:
		entries = *dict
	case *types.OrderedDict:
		for key, entry := range dict.Map {
			entries.Set(key, entry.Value)
		}
	default:
		return nil, errors.New("it holds something other than a dictionary of tensors")
	}
	tensors := map[string]*Tensor{}
	for _, entry := range entries {
		name, named := entry.Key.(string)
		v, isTensor := entry.Value.(*view)
		if !named || !isTensor || v.storage.dtype.decode == nil {
			continue
		}
		count, ok := elementCount(v.shape, f.size)
		if !ok || count > 0 && !v.fits() {
			return nil, fmt.Errorf("it is corrupt: tensor %s of shape %v lies outside its storage", name, v.shape)
		}
		kind := v.storage.dtype
		t := &Tensor{name: name, file: f, dtype: kind, start: v.storage.start + int64(v.offset)*int64(kind.size), count: count, shape: v.shape}
		if count > 0 && !v.rowMajor() {
			t.strides = v.strides
		}
		tensors[name] = t
	}
	return tensors, nil
}

func (v *view) fits() bool {
	if v.storage.start == 0 || len(v.strides) != len(v.shape) || v.offset < 0 || v.offset >= v.storage.count {
		return false
	}
	room := v.storage.count - 1 - v.offset
	for axis, size := range v.shape {
		stride := v.strides[axis]
		if stride < 0 || stride > 0 && size-1 > room/stride {
			return false
		}
		room -= (size - 1) * stride
	}
	return true
}

func (v *view) rowMajor() bool {
	stride := 1
	for axis, size := range slices.Backward(v.shape) {
		if size != 1 && v.strides[axis] != stride {
			return false
		}
		stride *= size
	}
	return true
}
