package checkpoint

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/nlpodyssey/gopickle/types"
)

// streamMagic is torch.serialization.MAGIC_NUMBER as a pickle holds it.
const streamMagic = "\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19"

// readStream reads what torch.save wrote before PyTorch 1.6: five pickles, then each
// storage as a count of elements and their little-endian bytes.
func readStream(f *file) (map[string]*Tensor, error) {
	u := newUnpickler(io.NewSectionReader(f, 0, f.size))
	var magic, version, system, state, order any
	for _, part := range []*any{&magic, &version, &system, &state, &order} {
		var err error
		if *part, err = u.next(); err != nil {
			return nil, err
		}
	}
	keys, ok := order.(*types.List)
	if !ok {
		return nil, errors.New("it is corrupt: its list of storages is missing")
	}
	position := u.input.position
	for _, item := range *keys {
		key, _ := item.(string)
		var count [8]byte
		if _, err := f.ReadAt(count[:], position); err != nil {
			return nil, err
		}
		position += int64(len(count))
		s := u.storages[key]
		if s == nil || binary.LittleEndian.Uint64(count[:]) != uint64(s.count) {
			return nil, fmt.Errorf("it is corrupt: storage %q is not as its tensors declare", key)
		}
		if err := s.place(position, f.size-position); err != nil {
			return nil, err
		}
		position += int64(s.count) * int64(s.dtype.size)
	}
	return stateTensors(f, state)
}
