package checkpoint

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

const (
	safetensorsPrefix = 8           // bytes that give the header's length
	maxHeader         = 100_000_000 // the limit of the format's own reader
)

var safetensorsTypes = map[string]*dtype{
	"F64": float64Type, "F32": float32Type, "F16": float16Type, "BF16": bfloat16Type,
}

type safetensorsEntry struct {
	Dtype   string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// readSafetensors follows github.com/huggingface/safetensors: a length, a JSON header, data.
func readSafetensors(f *file) (map[string]*Tensor, error) {
	entries, dataStart, err := readHeader(f)
	if err != nil {
		return nil, err
	}
	tensors := map[string]*Tensor{}
	for name, entry := range entries {
		begin, end := entry.Offsets[0], entry.Offsets[1]
		if end > f.size-dataStart {
			return nil, fmt.Errorf("%w at %d bytes", errCutOff, f.size)
		}
		kind, known := safetensorsTypes[entry.Dtype]
		if !known && strings.HasPrefix(entry.Dtype, "F") {
			return nil, fmt.Errorf("tensor %s is %s, and only float32, float16 and bfloat16 weights are read", name, entry.Dtype)
		}
		if !known {
			continue
		}
		count, ok := elementCount(entry.Shape, f.size)
		if !ok || begin < 0 || end < begin || end-begin != int64(count)*int64(kind.size) {
			return nil, fmt.Errorf("it is corrupt: tensor %s of shape %v cannot lie at bytes %d to %d", name, entry.Shape, begin, end)
		}
		tensors[name] = &Tensor{name: name, file: f, dtype: kind, start: dataStart + begin, count: count, shape: entry.Shape}
	}
	return tensors, nil
}

func readHeader(f *file) (entries map[string]safetensorsEntry, dataStart int64, err error) {
	r := io.NewSectionReader(f, 0, f.size)
	var length uint64
	if err := binary.Read(r, binary.LittleEndian, &length); err != nil {
		return nil, 0, err
	}
	if length > maxHeader {
		return nil, 0, fmt.Errorf("it is corrupt: its header claims %d bytes", length)
	}
	header := make([]byte, min(int64(length), f.size))
	if _, err := io.ReadFull(r, header); err != nil {
		return nil, 0, err
	}
	var raw map[string]json.RawMessage
	if err := json.Unmarshal(header, &raw); err != nil {
		return nil, 0, fmt.Errorf("its header is corrupt: %w", err)
	}
	delete(raw, "__metadata__")
	entries = map[string]safetensorsEntry{}
	for name, text := range raw {
		var entry safetensorsEntry
		if err := json.Unmarshal(text, &entry); err != nil {
			return nil, 0, fmt.Errorf("its header is corrupt at tensor %s: %w", name, err)
		}
		entries[name] = entry
	}
	return entries, safetensorsPrefix + int64(length), nil
}
