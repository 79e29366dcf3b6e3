package weights

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/edsrzf/mmap-go"
	"github.com/gofrs/flock"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/engine/checkpoint"
)

// formatVersion is in a packed file's name. The file holds its items, each a multiple of 64
// bytes long, then an index, then where the index begins. It is only a cache: one that cannot
// be used is packed again.
const formatVersion = 2

type index struct {
	Names map[string]bool
	Items map[string]span
}

type span struct{ Start, End int }

var errUnusable = errors.New("the packed weights are damaged")

// A Source is a checkpoint, and the folder for its packed weights.
type Source struct {
	Dir, PackedDir string
	Int8           bool
}

func (s Source) path() string {
	kind := "float32"
	if s.Int8 {
		kind = "int8"
	}
	return filepath.Join(s.PackedDir, fmt.Sprintf("%s.v%d", kind, formatVersion))
}

// A Mapping holds the memory that a Store's weights lie in.
type Mapping struct{ data mmap.MMap }

// Close frees it. None of the weights may be used during or after this.
func (m *Mapping) Close() error {
	if m.data == nil {
		return nil
	}
	return m.data.Unmap()
}

// Load has build ask for a model's weights, after packing them if need be. The weights
// from its last call are the ones to keep.
func Load(ctx context.Context, source Source, build func(*Store)) (*Mapping, error) {
	if mapping, err := open(source, build); err == nil {
		return mapping, nil
	}
	lock := flock.New(source.path() + ".lock")
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return nil, err
	}
	defer func() { _ = lock.Unlock() }()
	// Another run may have packed them while we waited.
	if mapping, err := open(source, build); err == nil {
		return mapping, nil
	}
	if err := pack(ctx, source, build); err != nil {
		return nil, err
	}
	return open(source, build)
}

func open(source Source, build func(*Store)) (*Mapping, error) {
	file, err := os.Open(source.path())
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, err
	}
	wantHugePages(data)
	contents, err := readIndex(data)
	if err == nil {
		store := Store{int8: source.Int8, names: contents.Names}
		store.item = func(key string, _ func(*packer) error) ([]byte, error) {
			at, ok := contents.Items[key]
			if !ok || at.Start < 0 || at.Start > at.End || at.End > len(data) {
				return nil, errUnusable
			}
			return data[at.Start:at.End:at.End], nil
		}
		build(&store)
		err = store.err
	}
	if err != nil {
		return nil, errors.Join(err, data.Unmap())
	}
	return &Mapping{data}, nil
}

func readIndex(data []byte) (contents index, err error) {
	end := len(data) - 8
	if end < 0 || binary.LittleEndian.Uint64(data[end:]) > uint64(end) {
		return contents, errUnusable
	}
	err = gob.NewDecoder(bytes.NewReader(data[binary.LittleEndian.Uint64(data[end:]):end])).Decode(&contents)
	return contents, err
}

func pack(ctx context.Context, source Source, build func(*Store)) error {
	stored, err := checkpoint.Open(source.Dir)
	if err != nil {
		return err
	}
	defer func() { _ = stored.Close() }()
	return atomicfile.Write(source.path(), func(file io.Writer) (err error) {
		out := newPageWriter(file)
		defer func() { err = cmp.Or(err, out.Close()) }()
		p := packer{ctx: ctx, tensors: plainNames(stored), out: out}
		contents := index{map[string]bool{}, map[string]span{}}
		for name := range p.tensors {
			contents.Names[name] = true
		}
		store := Store{int8: source.Int8, names: contents.Names}
		store.item = func(key string, pack func(*packer) error) ([]byte, error) {
			if _, ok := contents.Items[key]; ok {
				return nil, nil
			}
			start := p.written
			err := pack(&p)
			contents.Items[key] = span{start, p.written}
			return nil, err
		}
		if build(&store); store.err != nil {
			return store.err
		}
		if err := gob.NewEncoder(out).Encode(contents); err != nil {
			return err
		}
		return binary.Write(out, binary.LittleEndian, uint64(p.written))
	})
}
