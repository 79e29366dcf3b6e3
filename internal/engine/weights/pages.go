package weights

import (
	"cmp"
	"io"
)

// hugePage is the size of each write. Where the file system allows, Linux then keeps the file in
// pages of that size, and a pass over the weights translates far fewer addresses.
const hugePage = 2 << 20

// A pageWriter writes one page while the next is being filled.
type pageWriter struct {
	out            io.Writer
	filling, spare []byte
	// last holds the outcome of the last write, once that is over.
	last chan error
}

func newPageWriter(out io.Writer) *pageWriter {
	w := &pageWriter{out, make([]byte, 0, hugePage), make([]byte, 0, hugePage), make(chan error, 1)}
	w.last <- nil
	return w
}

func (w *pageWriter) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		n := min(len(rest), hugePage-len(w.filling))
		w.filling, rest = append(w.filling, rest[:n]...), rest[n:]
		if len(w.filling) == hugePage {
			if err := w.send(); err != nil {
				return 0, err
			}
		}
	}
	return len(data), nil
}

// send starts to write what has been filled, unless an earlier write has failed.
func (w *pageWriter) send() error {
	if err := <-w.last; err != nil {
		w.last <- err
		return err
	}
	page := w.filling
	w.filling, w.spare = w.spare[:0], page
	go func() {
		_, err := w.out.Write(page)
		w.last <- err
	}()
	return nil
}

// Close writes the rest, and waits for it.
func (w *pageWriter) Close() error { return cmp.Or(w.send(), <-w.last) }
