// Package progress shows how long work is going: as bars on a terminal, and as plain lines
// anywhere else. Work that ends soon shows nothing.
package progress

import (
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/mattn/go-isatty"
)

// A Display owns a stream of messages, such as standard error. It is safe for concurrent use.
// A nil Display shows nothing.
type Display struct {
	mu    sync.Mutex
	view  view
	tasks []*Task
	stop  chan struct{}
}

// A view draws tasks. The Display calls it under its lock.
type view interface {
	io.Writer
	update(t *Task, now time.Time)
	finish(t *Task, now time.Time)
}

// New starts a Display on w. Close it before anything else writes there.
func New(w io.Writer) *Display {
	d := &Display{view: lines{w}, stop: make(chan struct{})}
	if file, ok := w.(*os.File); ok && isatty.IsTerminal(file.Fd()) {
		d.view = newBars(w)
	}
	go func() {
		for ticks := time.Tick(200 * time.Millisecond); ; {
			select {
			case now := <-ticks:
				d.update(now)
			case <-d.stop:
				return
			}
		}
	}()
	return d
}

func (d *Display) update(now time.Time) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, t := range d.tasks {
		d.view.update(t, now)
	}
}

// Start begins a task, such as Start("de: translating", 1800, "texts").
// A total of 0 means that it is not known.
func (d *Display) Start(name string, total int64, unit string) *Task {
	t := &Task{display: d, name: name, unit: unit, started: time.Now()}
	t.total.Store(total)
	if d != nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.tasks = append(d.tasks, t)
	}
	return t
}

func (d *Display) finish(t *Task, now time.Time) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if i := slices.Index(d.tasks, t); i >= 0 {
		d.tasks = slices.Delete(d.tasks, i, i+1)
		d.view.finish(t, now)
	}
}

// Printf writes a message as a line of its own, above any bars.
func (d *Display) Printf(format string, args ...any) {
	if d == nil {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	_, _ = fmt.Fprintln(d.view, fmt.Sprintf(format, args...))
}

// Close ends every task and gives the stream back. Later messages are written plainly.
func (d *Display) Close() {
	if d == nil {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	select {
	case <-d.stop:
		return
	default:
		close(d.stop)
	}
	for _, t := range d.tasks {
		d.view.finish(t, time.Now())
	}
	d.tasks = nil
}
