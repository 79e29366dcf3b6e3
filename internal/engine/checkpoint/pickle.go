package checkpoint

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"strings"

	"github.com/nlpodyssey/gopickle/pickle"
	"github.com/nlpodyssey/gopickle/types"
)

// maxPickle bounds the part of a .bin that names its tensors: about 150 bytes for each.
const maxPickle = 16 << 20

// The storage classes of torch/storage.py.
var storageTypes = map[string]*dtype{
	"DoubleStorage": float64Type, "FloatStorage": float32Type,
	"HalfStorage": float16Type, "BFloat16Storage": bfloat16Type,
	"LongStorage": {size: 8}, "IntStorage": {size: 4}, "ShortStorage": {size: 2},
	"CharStorage": {size: 1}, "ByteStorage": {size: 1}, "BoolStorage": {size: 1},
}

// unpickler turns pickles into views and storages. The only functions that a pickle can
// reach are the two below, which build descriptions.
type unpickler struct {
	input    pickleInput
	storages map[string]*storage
}

func newUnpickler(r io.Reader) *unpickler {
	return &unpickler{pickleInput{Reader: bufio.NewReader(io.LimitReader(r, maxPickle))}, map[string]*storage{}}
}

// next reads one pickle. gopickle panics on some malformed input, and so do the type
// assertions in this file.
func (u *unpickler) next() (value any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its pickle is corrupt: %v", cause)
		}
	}()
	p := pickle.NewUnpickler(&u.input)
	p.FindClass, p.PersistentLoad = findClass, u.loadStorage
	if value, err = p.Load(); err != nil {
		return nil, fmt.Errorf("its pickle cannot be read: %w", err)
	}
	return value, nil
}

type function func(args []any) any

func (f function) Call(args ...any) (any, error) { return f(args), nil }

func findClass(module, name string) (any, error) {
	if kind, ok := storageTypes[name]; ok && (module == "torch" || module == "torch.cuda") {
		return kind, nil
	}
	switch module + "." + name {
	case "torch._utils._rebuild_tensor", "torch._utils._rebuild_tensor_v2":
		return function(func(args []any) any {
			return &view{args[0].(*storage), args[1].(int), integers(args[2]), integers(args[3])}
		}), nil
	case "torch._utils._rebuild_parameter":
		return function(func(args []any) any { return args[0] }), nil
	}
	return nil, fmt.Errorf("it asks for %q, which is not plain weights and is never run", module+"."+name)
}

func integers(tuple any) []int {
	var values []int
	for _, value := range *tuple.(*types.Tuple) {
		values = append(values, value.(int))
	}
	return values
}

// loadStorage takes ("storage", class, key, device, elements), to which the older format
// adds a slice of the storage. PyTorch has written None there since 0.4.
func (u *unpickler) loadStorage(id any) (any, error) {
	fields := *id.(*types.Tuple)
	key := fields[2].(string)
	if len(fields) > 5 && fields[5] != nil {
		return nil, fmt.Errorf("storage %q is a slice of another; save the model with a newer PyTorch", key)
	}
	if u.storages[key] == nil {
		u.storages[key] = &storage{dtype: fields[1].(*dtype), count: fields[4].(int)}
	}
	return u.storages[key], nil
}

// The opcodes that a length of 4 or 8 bytes follows, from Python's pickletools.
const sizedOpcodes = "BTX\x8b\x8d\x8e\x95\x96"

// pickleInput counts what is read, and stops a wild length, which gopickle would allocate.
type pickleInput struct {
	*bufio.Reader
	position int64
	opcode   byte
}

func (in *pickleInput) ReadByte() (b byte, err error) {
	in.position++
	in.opcode, err = in.Reader.ReadByte()
	return in.opcode, err
}

func (in *pickleInput) Read(p []byte) (int, error) {
	n, err := io.ReadFull(in.Reader, p)
	in.position += int64(n)
	sized := (n == 4 || n == 8) && strings.IndexByte(sizedOpcodes, in.opcode) >= 0
	in.opcode = 0
	if sized {
		var field [8]byte
		copy(field[:], p)
		if length := binary.LittleEndian.Uint64(field[:]); length > maxPickle {
			return 0, fmt.Errorf("a field claims %d bytes", length)
		}
	}
	return n, err
}
