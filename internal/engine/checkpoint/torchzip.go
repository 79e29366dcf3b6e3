package checkpoint

import (
	"archive/zip"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"
)

var errBigEndian = errors.New("it was saved on a big-endian machine, which is not supported")

// archive is the members of a PyTorch zip, by their names below its one top folder.
type archive struct {
	file    *file
	members map[string]*zip.File
}

// readZip reads what torch.save has written since PyTorch 1.6: data.pkl, and data/KEY for
// each storage.
func readZip(f *file) (map[string]*Tensor, error) {
	directory, err := zip.NewReader(f, f.size)
	if err != nil {
		return nil, fmt.Errorf("%w or corrupt: %w", errCutOff, err)
	}
	a := archive{f, map[string]*zip.File{}}
	for _, member := range directory.File {
		_, name, _ := strings.Cut(member.Name, "/")
		a.members[name] = member
	}
	if order, err := a.open("byteorder"); err == nil && order.Size() == int64(len("big")) {
		return nil, errBigEndian
	}
	data, err := a.open("data.pkl")
	if err != nil {
		return nil, err
	}
	u := newUnpickler(data)
	state, err := u.next()
	if err != nil {
		return nil, err
	}
	for key, s := range u.storages {
		data, err := a.open("data/" + key)
		if err != nil {
			return nil, err
		}
		_, start, size := data.Outer()
		if err := s.place(start, size); err != nil {
			return nil, err
		}
	}
	return stateTensors(f, state)
}

// open gives a member's bytes once they have passed their checksum.
func (a archive) open(name string) (*io.SectionReader, error) {
	member := a.members[name]
	if member == nil {
		return nil, fmt.Errorf("its archive lacks %q", name)
	}
	if member.Method != zip.Store {
		return nil, fmt.Errorf("%q is compressed, which PyTorch never does", member.Name)
	}
	start, err := member.DataOffset()
	if err != nil {
		return nil, fmt.Errorf("it is corrupt at %q: %w", member.Name, err)
	}
	if start < 0 || start > a.file.size || member.UncompressedSize64 > uint64(a.file.size-start) {
		return nil, errCutOff
	}
	size := int64(member.UncompressedSize64)
	// torch.serialization.set_crc32_options(False) leaves checksums at zero.
	if member.CRC32 != 0 {
		sum := crc32.NewIEEE()
		if _, err := io.Copy(sum, io.NewSectionReader(a.file, start, size)); err != nil {
			return nil, err
		}
		if sum.Sum32() != member.CRC32 {
			return nil, fmt.Errorf("it is corrupt: %q fails its checksum", member.Name)
		}
	}
	return io.NewSectionReader(a.file, start, size), nil
}
