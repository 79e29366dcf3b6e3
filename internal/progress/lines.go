package progress

import (
	"fmt"
	"io"
	"time"
)

const (
	firstLineAfter = 5 * time.Second
	lineEvery      = 20 * time.Second
)

// lines is the view for logs and pipes.
type lines struct{ io.Writer }

func (l lines) update(t *Task, now time.Time) {
	// The last count is left to finish, which would say it again.
	total := t.total.Load()
	if now.Sub(t.started) >= firstLineAfter && now.Sub(t.shown) >= lineEvery && (total == 0 || t.done.Load() < total) {
		l.print(t, now)
	}
}

func (l lines) finish(t *Task, now time.Time) {
	if !t.shown.IsZero() && t.done.Load() > 0 {
		l.print(t, now)
	}
}

func (l lines) print(t *Task, now time.Time) {
	t.shown = now
	_, _ = fmt.Fprintf(l, "%s: %s\n", t.name, t.status(now))
}
