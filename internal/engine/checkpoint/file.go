package checkpoint

import (
	"errors"
	"os"
	"sync"

	"github.com/edsrzf/mmap-go"
)

// file is one open file of weights.
type file struct {
	*os.File
	size int64

	mu      sync.Mutex
	mapping mmap.MMap
}

func openFile(path string) (*file, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names the path
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	return &file{File: f, size: info.Size()}, nil
}

// mapped serves strided tensors, where a read for each element would take minutes.
func (f *file) mapped() (data []byte, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.mapping == nil {
		f.mapping, err = mmap.Map(f.File, mmap.RDONLY, 0)
	}
	return f.mapping, err
}

func (f *file) close() error {
	var err error
	if f.mapping != nil {
		err = f.mapping.Unmap()
	}
	return errors.Join(err, f.Close())
}
