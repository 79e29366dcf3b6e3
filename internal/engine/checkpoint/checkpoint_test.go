package checkpoint

import (
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var formats = []string{"model.safetensors", "zip.bin", "protocol4.bin", "stream.bin"}

var upTo24 = []float32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23}

// saved is what testdata/make.py puts in every format, less its integers and booleans.
var saved = map[string]struct {
	shape  []int
	values []float32
}{
	"whole":      {[]int{2, 3, 4}, upTo24},
	"tied":       {[]int{2, 3, 4}, upTo24},
	"offset":     {[]int{4}, upTo24[20:]},
	"transposed": {[]int{3, 2}, []float32{0, 3, 1, 4, 2, 5}},
	"strided":    {[]int{2, 2}, []float32{7, 10, 19, 22}},
	"expanded":   {[]int{2, 2}, []float32{5, 6, 5, 6}},
	"scalar":     {nil, []float32{7}},
	"empty":      {[]int{0, 3}, nil},
	"parameter":  {[]int{2}, []float32{1.5, -2}},
	"float16":    {[]int{5}, []float32{-1.5, 65504, 0x1p-24, 0x1p-14, float32(math.Inf(1))}},
	"bfloat16":   {[]int{2}, []float32{-1.5, 0x1p100}},
	"float64":    {[]int{2}, []float32{0.25, -3}},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fixture(name string) []byte { return must(os.ReadFile(filepath.Join("testdata", name))) }

func write(t *testing.T, dir, name string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
		t.Fatal(err)
	}
	return dir
}

func open(t *testing.T, dir string) *Checkpoint {
	t.Helper()
	c, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Error(err)
		}
	})
	return c
}

func TestEveryFormatGivesTheSavedValues(t *testing.T) {
	for _, format := range formats {
		t.Run(format, func(t *testing.T) {
			c := open(t, write(t, t.TempDir(), "pytorch_model.bin", fixture(format)))
			if want := slices.Sorted(maps.Keys(saved)); !slices.Equal(c.Names(), want) {
				t.Fatalf("names are %v, want %v", c.Names(), want)
			}
			for name, want := range saved {
				tensor, _ := c.Tensor(name)
				if !slices.Equal(tensor.Shape(), want.shape) {
					t.Errorf("%s has shape %v, want %v", name, tensor.Shape(), want.shape)
				}
				for from := range len(want.values) + 1 {
					got := make([]float32, len(want.values)-from)
					if err := tensor.ReadAt(got, from); err != nil || !slices.Equal(got, want.values[from:]) {
						t.Errorf("%s from %d: got %v, %v; want %v", name, from, got, err, want.values[from:])
					}
					if tensor.ReadAt(got, from+1) == nil || tensor.ReadAt(got, -1) == nil {
						t.Errorf("%s from %d: read outside the tensor", name, from)
					}
				}
			}
		})
	}
}

func TestShardsAreJoined(t *testing.T) {
	for name, embedding := range map[string]string{"t5-gated": "shared.weight", "nllb": "model.shared.weight"} {
		dir := filepath.Join("..", "..", "..", "testdata", "checkpoints", name)
		c := open(t, dir)
		files := map[*file]bool{}
		for _, tensor := range c.tensors {
			files[tensor.file] = true
		}
		if _, ok := c.Tensor(embedding); !ok || len(files) != 2 {
			t.Errorf("%s: %d files gave %v", name, len(files), c.Names())
		}
	}
}

func TestSafetensorsIsPreferred(t *testing.T) {
	dir := write(t, t.TempDir(), "pytorch_model.bin", nil)
	if c := open(t, write(t, dir, "model.safetensors", fixture("model.safetensors"))); len(c.Names()) != len(saved) {
		t.Errorf("names are %v", c.Names())
	}
}

func TestLongTensorIsConvertedInChunks(t *testing.T) {
	const count = 2*chunk + 100
	data := safetensors(fmt.Sprintf(`{"x":{"dtype":"BF16","shape":[%d],"data_offsets":[0,%d]}}`, count, 2*count), 0)
	want := make([]float32, count)
	for i := range want {
		want[i] = float32(i % 251)
		bits := math.Float32bits(want[i])
		data = append(data, byte(bits>>16), byte(bits>>24))
	}
	tensor, _ := open(t, write(t, t.TempDir(), "model.safetensors", data)).Tensor("x")
	got := make([]float32, count-3)
	if err := tensor.ReadAt(got, 3); err != nil || !slices.Equal(got, want[3:]) {
		t.Errorf("the values differ, or %v", err)
	}
}
