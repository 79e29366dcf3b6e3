package checkpoint

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"
)

func safetensors(header string, dataSize int) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header), make([]byte, dataSize))
}

func TestBadFilesAreRefusedWithTheReason(t *testing.T) {
	const bin, index = "pytorch_model.bin", "pytorch_model.bin.index.json"
	const streamStart = "\x80\x02" + streamMagic + ".\x80\x02K\x01.\x80\x02}."
	twentyThree := []byte{0, 0, 0xb8, 0x41}
	for _, test := range []struct {
		file   string
		data   []byte
		reason string
	}{
		{"README.md", nil, "has no weights"},
		{bin, nil, "cut off"},
		{bin, []byte("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"), "Git LFS pointer"},
		{bin, []byte("<!DOCTYPE html><html><body>Please sign in</body></html>"), "neither safetensors nor"},
		{bin, fixture("module.bin"), `"torch.nn.modules.linear.Linear", which is not plain weights`},
		{bin, []byte(streamStart + "\x80\x02cbuiltins\nprint\n)R."), `"builtins.print", which is not plain weights`},
		{bin, []byte(streamStart + "\x80\x04\x8d\x00\x00\x00\x00\x00\x01\x00\x00"), "claims 1099511627776 bytes"},
		{bin, bytes.Replace(fixture("zip.bin"), twentyThree, []byte{1, 2, 3, 4}, 1), "fails its checksum"},
		{bin, safetensors(`{"x":{"dtype":"F32","shape":[3],"data_offsets":[0,8]}}`, 8), "tensor x of shape [3]"},
		{bin, safetensors(`{"x":{"dtype":"F32","shape":[4294967296,4294967296],"data_offsets":[0,0]}}`, 0), "corrupt"},
		{bin, safetensors(`{"x":{"dtype":"F8_E4M3","shape":[1],"data_offsets":[0,1]}}`, 1), "x is F8_E4M3"},
		{bin, safetensors(`{"x":{"dtype":"I64","shape":[1],"data_offsets":[0,8]}}`, 8), "no floating-point tensor"},
		{index, []byte(`{"weight_map":{"x":"../other.bin"}}`), `"../other.bin" is not a plain file name`},
		{index, []byte("\ufeff" + `{"weight_map":{"x":"absent.bin"}}`), "absent.bin: "},
		{index, []byte(`{}`), "lists no shards"},
	} {
		dir := write(t, t.TempDir(), test.file, test.data)
		if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), test.reason) || !strings.Contains(err.Error(), dir) {
			t.Errorf("got %v, want the path and %q", err, test.reason)
		}
	}
}

func TestEveryCutIsNoticed(t *testing.T) {
	dir := t.TempDir()
	for _, format := range formats {
		data := fixture(format)
		for size := len(data) - 1; size >= 0; size -= 13 {
			if _, err := Open(write(t, dir, "pytorch_model.bin", data[:size])); err == nil || !strings.Contains(err.Error(), "cut off") {
				t.Fatalf("%s cut to %d bytes: %v", format, size, err)
			}
		}
	}
}
