// Package checkpoint reads the weights that Transformers saves, safetensors or
// pytorch_model.bin, as float32. It keeps none in memory and executes nothing.
package checkpoint

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
)

var errCutOff = errors.New("the file is cut off")

// Checkpoint is the floating-point tensors of a model's folder.
type Checkpoint struct {
	tensors map[string]*Tensor
	files   []*file
}

// Open reads where each tensor lies, and refuses files that cannot hold what they declare.
func Open(dir string) (*Checkpoint, error) {
	names, err := Files(dir)
	if err != nil {
		return nil, err
	}
	c := &Checkpoint{tensors: map[string]*Tensor{}}
	for _, name := range names {
		if IsIndex(name) {
			continue
		}
		path := filepath.Join(dir, name)
		if err := c.add(path); err != nil {
			_ = c.Close()
			return nil, fmt.Errorf("%s: %w; download or copy it again", path, err)
		}
	}
	return c, nil
}

func (c *Checkpoint) add(path string) error {
	f, err := openFile(path)
	if err != nil {
		return err
	}
	c.files = append(c.files, f)
	tensors, err := readTensors(f)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutOff
	}
	if err == nil && len(tensors) == 0 {
		return errors.New("it holds no floating-point tensor")
	}
	maps.Copy(c.tensors, tensors)
	return err
}

// readTensors tells the format by the first bytes, which also show what came in its place.
func readTensors(f *file) (map[string]*Tensor, error) {
	head := make([]byte, 32)
	if _, err := f.ReadAt(head, 0); err != nil {
		return nil, err
	}
	switch {
	case bytes.HasPrefix(head, []byte("version https://git-lfs")):
		return nil, errors.New("it is a Git LFS pointer, not the weights (`git lfs pull` fetches them)")
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return readZip(f)
	case bytes.Contains(head, []byte(streamMagic)):
		return readStream(f)
	case head[safetensorsPrefix] == '{':
		return readSafetensors(f)
	}
	return nil, fmt.Errorf("it is neither safetensors nor a PyTorch file: it starts with %q", head)
}

// Names lists the tensors in sorted order.
func (c *Checkpoint) Names() []string { return slices.Sorted(maps.Keys(c.tensors)) }

// Tensor finds a tensor by the name that it was saved under.
func (c *Checkpoint) Tensor(name string) (*Tensor, bool) {
	t, ok := c.tensors[name]
	return t, ok
}

// Close releases the files. No tensor may be read during or after it.
func (c *Checkpoint) Close() error {
	var errs []error
	for _, f := range c.files {
		errs = append(errs, f.close())
	}
	c.files = nil
	return errors.Join(errs...)
}
