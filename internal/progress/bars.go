package progress

import (
	"io"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

const barAfter = time.Second

// bars is the view for terminals. It holds the terminal only while a bar is up, so that
// results can be printed between tasks. A finished bar becomes a plain line.
type bars struct {
	out    io.Writer
	screen *mpb.Progress
	shown  map[*Task]*mpb.Bar
}

func newBars(out io.Writer) *bars { return &bars{out: out, shown: map[*Task]*mpb.Bar{}} }

func (b *bars) update(t *Task, now time.Time) {
	if now.Sub(t.started) < barAfter {
		return
	}
	if b.screen == nil {
		b.screen = mpb.New(mpb.WithOutput(b.out), mpb.WithWidth(24), mpb.WithAutoRefresh())
	}
	if b.shown[t] == nil {
		b.shown[t] = b.screen.AddBar(0,
			mpb.PrependDecorators(decor.Name(t.name, decor.WCSyncSpaceR)),
			mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return t.status(time.Now()) })))
	}
	t.shown = now
	if total := t.total.Load(); total > 0 {
		b.shown[t].SetTotal(total, false)
		b.shown[t].SetCurrent(t.done.Load())
	}
}

func (b *bars) finish(t *Task, now time.Time) {
	bar := b.shown[t]
	if bar == nil {
		return
	}
	bar.Abort(true)
	delete(b.shown, t)
	if len(b.shown) == 0 {
		b.screen.Wait()
		b.screen = nil
	}
	lines{b}.finish(t, now)
}

func (b *bars) Write(p []byte) (int, error) {
	if b.screen != nil {
		return b.screen.Write(p)
	}
	return b.out.Write(p)
}
