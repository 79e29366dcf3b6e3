package checkpoint

import (
	"errors"
	"math/rand/v2"
	"testing"
)

// readIfAccepted gives the errors of reading every tensor of a file that Open does not refuse.
func readIfAccepted(t *testing.T, dir string, data []byte) (err error) {
	c, refusal := Open(write(t, dir, "pytorch_model.bin", data))
	if refusal != nil {
		return nil
	}
	for _, tensor := range c.tensors {
		err = errors.Join(err, tensor.ReadAt(make([]float32, tensor.count), 0))
	}
	return errors.Join(err, c.Close())
}

func TestDamagedFileIsRefusedOrWhollyReadable(t *testing.T) {
	random, dir := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	for _, format := range formats {
		for range 400 {
			data := fixture(format)
			position, value := random.IntN(len(data)), byte(random.Uint32())
			data[position] = value
			if err := readIfAccepted(t, dir, data); err != nil {
				t.Errorf("%s with %d at %d: %v", format, value, position, err)
			}
		}
	}
}

func FuzzFileIsRefusedOrWhollyReadable(f *testing.F) {
	for _, format := range formats {
		f.Add(fixture(format))
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := readIfAccepted(t, dir, data); err != nil {
			t.Error(err)
		}
	})
}
