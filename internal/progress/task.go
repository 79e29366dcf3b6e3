package progress

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
)

// Bytes is the unit of a download.
const Bytes = "bytes"

// A Task is one piece of work on a Display. It is safe for concurrent use.
type Task struct {
	display     *Display
	name, unit  string
	started     time.Time
	done, total atomic.Int64
	skipped     atomic.Int64
	// shown is when a view last drew the task. The Display's lock guards it.
	shown time.Time
}

// Add counts n more units as done.
func (t *Task) Add(n int) { t.done.Add(int64(n)) }

// Skip counts n units that an earlier run did, so that they do not raise the rate.
func (t *Task) Skip(n int) {
	t.done.Add(int64(n))
	t.skipped.Add(int64(n))
}

// Grow adds n units to the total.
func (t *Task) Grow(n int) { t.total.Add(int64(n)) }

// Done ends the task, whether or not it reached its total. It may be called again.
func (t *Task) Done() {
	if t.display != nil {
		t.display.finish(t, time.Now())
	}
}

// status reads like "600 of 1,800 texts, 30.0/s, 40s left".
func (t *Task) status(now time.Time) string {
	done, total := t.done.Load(), t.total.Load()
	elapsed := now.Sub(t.started)
	rate := float64(done-t.skipped.Load()) / elapsed.Seconds()

	amount, unit, speed := humanize.Comma, " "+t.unit, fmt.Sprintf("%.1f", rate)
	if t.unit == Bytes {
		amount = func(n int64) string { return humanize.Bytes(uint64(n)) }
		unit, speed = "", amount(int64(rate))
	}
	count := amount(done)
	if total > 0 {
		count += " of " + amount(total)
	}
	switch {
	case done == 0 && total == 0:
		return fmt.Sprintf("%s so far", elapsed.Round(time.Second))
	case rate <= 0:
		return fmt.Sprintf("%s%s, %s so far", count, unit, elapsed.Round(time.Second))
	case done < total:
		left := time.Duration(float64(total-done) / rate * float64(time.Second))
		return fmt.Sprintf("%s%s, %s/s, %s left", count, unit, speed, left.Round(time.Second))
	}
	return fmt.Sprintf("%s%s, %s/s, in %s", count, unit, speed, elapsed.Round(time.Second))
}
