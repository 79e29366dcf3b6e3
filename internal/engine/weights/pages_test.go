package weights

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
)

// A disk takes so many writes, and then is full.
type disk struct {
	room   int
	writes [][]byte
}

var errFull = errors.New("the disk is full")

func (d *disk) Write(data []byte) (int, error) {
	if len(d.writes) == d.room {
		return 0, errFull
	}
	d.writes = append(d.writes, slices.Clone(data))
	return len(data), nil
}

func TestPagesAreWrittenWholeAndAFullDiskIsReported(t *testing.T) {
	data := make([]byte, 3*hugePage+100)
	_, _ = io.ReadFull(rand.NewChaCha8([32]byte{}), data)
	for _, size := range []int{1000, hugePage, len(data)} {
		for room := range 5 {
			d := &disk{room: room}
			w := newPageWriter(d)
			for part := range slices.Chunk(data, size) {
				_, _ = w.Write(part) // Close reports it too.
			}
			if err := w.Close(); errors.Is(err, errFull) != (room < 4) {
				t.Errorf("with room for %d pages: got %v", room, err)
			}
			if want := slices.Collect(slices.Chunk(data, hugePage))[:room]; !slices.EqualFunc(d.writes, want, bytes.Equal) {
				t.Errorf("parts of %d bytes were not written as %d pages", size, room)
			}
		}
	}
}
